from ludo.api.games.requests import ActionRequestSchema, dice_field
from ludo.schemas.fields import Number

A_YEAR = 366 * 24 * 60 * 60


class AddDiceRequestSchema(ActionRequestSchema):
    dice = dice_field("Rolls to follow those still pending.", required=True)


class AdvanceClockRequestSchema(ActionRequestSchema):
    advance_seconds = Number("Counted to the millisecond.", (0, A_YEAR), required=True)
