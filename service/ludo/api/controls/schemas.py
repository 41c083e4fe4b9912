from ludo.api.games.requests import ActionRequest, dice_field
from ludo.api.kit.fields import Number

A_YEAR = 366 * 24 * 60 * 60


class AddDiceRequest(ActionRequest):
    dice = dice_field("Rolls to follow those still pending.", required=True)


class AdvanceClockRequest(ActionRequest):
    advance_seconds = Number("Counted to the millisecond.", (0, A_YEAR), required=True)
