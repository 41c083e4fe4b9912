from flask import Response

from ludo.api.games import examples
from ludo.api.games.replies import ACTION_PROBLEMS, GAME_ID, action_reply, joined_reply
from ludo.api.games.requests import ActionRequest
from ludo.api.games.schemas import ActionResult
from ludo.api.kit.blueprint import APP_KEY, Blueprint
from ludo.api.kit.calls import current_call
from ludo.api.kit.operations import path_parameter
from ludo.api.tables.schemas import JoinedGame
from ludo.game.refusals import Code
from ludo.usecases.tables import seats
from ludo.views.json import Json

blueprint = Blueprint("seats", "An app's say over the seats of its games.", "/v1/games")

SEAT = [*GAME_ID, path_parameter("color", "yellow", {"$ref": "#/components/schemas/SeatColor"})]


@blueprint.post("/<game_id>/seats/<color>/token", parameters=SEAT)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT)
@blueprint.arguments(ActionRequest, example={})
@blueprint.response(200, JoinedGame, example=examples.JOINED | {"events": []})
def replace_seat_token(game_id: str, color: str, body: Json) -> Response:
    """Issue a new seat token

    In place of one that is lost, which stops working at once.
    """
    return joined_reply(seats.replace_token(current_call(), game_id, color, **body))


@blueprint.post("/<game_id>/seats/<color>/bot", parameters=SEAT)
@blueprint.auth(APP_KEY)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(ActionRequest, example={})
@blueprint.response(200, ActionResult, example=examples.HANDED_TO_BOT)
def hand_seat_to_bot(game_id: str, color: str, body: Json) -> Response:
    """Hand a seat to a bot

    A `medium` bot plays in place of the player, until they resume.
    """
    return action_reply(seats.hand_to_bot(current_call(), game_id, color, **body))
