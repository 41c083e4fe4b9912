from flask import Response

from ludo.api.games import examples
from ludo.api.games.replies import ACTION_PROBLEMS, GAME_ID, action_reply
from ludo.api.games.schemas import ActionResult
from ludo.api.kit.blueprint import Blueprint
from ludo.api.kit.calls import current_call
from ludo.api.play import schemas
from ludo.game.refusals import Code
from ludo.usecases import playing
from ludo.views.json import Json

blueprint = Blueprint("play", "Take a seat's turns.", "/v1/games")

SEAT = "The seat's token, its player's token or the app key; in a test game, also the host's."


@blueprint.post("/<game_id>/roll", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN, Code.MOVE_EXPECTED, Code.DICE_EXHAUSTED)
@blueprint.arguments(schemas.RollRequest, example={"expected_version": 3})
@blueprint.response(200, ActionResult, example=examples.ROLLED)
def roll(game_id: str, body: Json) -> Response:
    """Roll the die

    With no legal move, the turn passes in the same reply.
    """
    return action_reply(playing.roll(current_call(), game_id, **body))


@blueprint.post("/<game_id>/move", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN, Code.ROLL_EXPECTED, Code.ILLEGAL_MOVE)
@blueprint.arguments(schemas.MoveRequest, example={"piece": 0, "expected_version": 4})
@blueprint.response(200, ActionResult, example=examples.MOVED)
def move(game_id: str, body: Json) -> Response:
    """Move a piece"""
    return action_reply(playing.move(current_call(), game_id, **body))


@blueprint.post("/<game_id>/resign", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(schemas.SeatActionRequest, example={})
@blueprint.response(200, ActionResult, example=examples.RESIGNED)
def resign(game_id: str, body: Json) -> Response:
    """Resign

    At any time, in turn or not. The seat's pieces are taken off, and the last seat left wins.
    Before the start, it frees the seat instead.
    """
    return action_reply(playing.resign(current_call(), game_id, **body))


@blueprint.post("/<game_id>/resume", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(schemas.SeatActionRequest, example={})
@blueprint.response(200, ActionResult, example=examples.UNCHANGED)
def resume(game_id: str, body: Json) -> Response:
    """Take a seat back from the bot that replaced it

    If none has, nothing happens, so a client may ask whenever it comes back.
    """
    return action_reply(playing.resume(current_call(), game_id, **body))
