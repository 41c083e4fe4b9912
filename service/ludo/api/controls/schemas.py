from ludo.api.games.requests import ActionRequest, dice_field


class AddDiceRequest(ActionRequest):
    dice = dice_field("Rolls to follow those still pending.", required=True)
