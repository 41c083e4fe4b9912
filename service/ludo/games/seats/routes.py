from flask import Response

from ludo.errors import Code
from ludo.games import examples
from ludo.games.replies import ACTION_PROBLEMS, GAME_ID, LOG_PROBLEMS, action_reply, joined_reply
from ludo.games.requests import ActionRequestSchema
from ludo.games.routes import HOST
from ludo.games.schemas import ActionResultSchema
from ludo.games.seats import usecases as seats
from ludo.games.tables.routes import PROBLEMS
from ludo.games.tables.schemas import JoinedGameSchema
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.schemas.json import Json

blueprint = Blueprint("seats", "A host's and an app's say over the seats of a game.", "/v1/games")

SEAT = [*GAME_ID, path_parameter("color", "yellow", {"$ref": "#/components/schemas/SeatColor"})]


@blueprint.post("/<game_id>/seats/<color>/open", parameters=SEAT)
@blueprint.auth(HOST)
@blueprint.problems(*PROBLEMS, Code.GAME_NOT_WAITING, Code.NOT_YOUR_TURN)
@blueprint.arguments(ActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.LEFT)
def open_seat(game_id: str, color: str, body: Json) -> Response:
    """Remove a person from a waiting game

    Or withdraw their invitation. The seat is open again, and its tokens stop working.
    """
    return action_reply(seats.remove_person(current_context(), game_id, color, **body))


@blueprint.post("/<game_id>/seats/<color>/token", parameters=SEAT)
@blueprint.auth(APP_KEY)
@blueprint.problems(*LOG_PROBLEMS, Code.FORBIDDEN, Code.VERSION_CONFLICT)
@blueprint.arguments(ActionRequestSchema, example={})
@blueprint.response(200, JoinedGameSchema, example=examples.JOINED | {"events": []})
def replace_seat_token(game_id: str, color: str, body: Json) -> Response:
    """Issue a new seat token

    In place of one that is lost, which stops working at once.
    """
    return joined_reply(seats.replace_token(current_context(), game_id, color, **body))


@blueprint.post("/<game_id>/seats/<color>/bot", parameters=SEAT)
@blueprint.auth(APP_KEY)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(ActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.HANDED_TO_BOT)
def hand_seat_to_bot(game_id: str, color: str, body: Json) -> Response:
    """Hand a seat to a bot

    A `medium` bot plays in place of the player, until they resume.
    """
    return action_reply(seats.hand_to_bot(current_context(), game_id, color, **body))
