from ludo.game.faults import MAX_PENDING_FAULTS, Fault
from ludo.games.requests import ActionRequestSchema, dice_field
from ludo.games.schemas import ActionResultSchema
from ludo.schemas.fields import Choice, Many, Number

A_YEAR = 366 * 24 * 60 * 60


class AddDiceRequestSchema(ActionRequestSchema):
    dice = dice_field("Rolls to follow those still pending.", required=True)


class AdvanceClockRequestSchema(ActionRequestSchema):
    advance_seconds = Number("Counted to the millisecond.", (0, A_YEAR), required=True)


class AddFaultsRequestSchema(ActionRequestSchema):
    faults = Many(
        "To follow those still pending.", Choice("", Fault), (0, MAX_PENDING_FAULTS), required=True
    )


class PendingFaultsSchema(ActionResultSchema):
    faults = Many("All that are pending, in order.", Choice("", Fault), required=True)
