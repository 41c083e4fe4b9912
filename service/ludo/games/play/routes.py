from flask import Response

from ludo.errors import Code
from ludo.games import examples
from ludo.games.play import schemas
from ludo.games.play import usecases as play
from ludo.games.play.faults import FaultMet
from ludo.games.replies import ACTION_PROBLEMS, GAME_ID, action_reply
from ludo.games.schemas import ActionResultSchema
from ludo.http import acting_out
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.schemas.json import Json

blueprint = Blueprint("play", "Take a seat's turns.", "/v1/games")

SEAT = "The seat's token, its player's token or the app key; in a test game, also the host's."
TURN_PROBLEMS = (*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)


def act_out(met: FaultMet) -> Response:
    if met.fault.refuses:
        return acting_out.refuse(met.fault)
    return acting_out.spoil(met.fault, action_reply(met.result))


blueprint.register_error_handler(FaultMet, act_out)


@blueprint.post("/<game_id>/roll", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*TURN_PROBLEMS, Code.MOVE_EXPECTED, Code.DICE_EXHAUSTED)
@blueprint.arguments(schemas.RollRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.ROLLED)
def roll(game_id: str, body: Json) -> Response:
    """Roll the die

    With `two` dice it throws both. With no legal move, the turn passes in the same reply.
    """
    return action_reply(play.roll(current_context(), game_id, **body))


@blueprint.post("/<game_id>/move", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*TURN_PROBLEMS, Code.ROLL_EXPECTED, Code.ILLEGAL_MOVE)
@blueprint.arguments(schemas.MoveRequestSchema, example={"piece": 0})
@blueprint.response(200, ActionResultSchema, example=examples.MOVED)
def move(game_id: str, body: Json) -> Response:
    """Move a piece"""
    return action_reply(play.move(current_context(), game_id, **body))


@blueprint.post("/<game_id>/resign", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(schemas.SeatActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.RESIGNED)
def resign(game_id: str, body: Json) -> Response:
    """Resign

    At any time, in turn or not. The seat's pieces are taken off, and the last seat left wins.
    With `on_resign`, a bot may play on instead. Before the start, it frees the seat.
    """
    return action_reply(play.resign(current_context(), game_id, **body))


@blueprint.post("/<game_id>/resume", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*ACTION_PROBLEMS, Code.NOT_YOUR_TURN)
@blueprint.arguments(schemas.SeatActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.UNCHANGED)
def resume(game_id: str, body: Json) -> Response:
    """Take a seat back from the bot that replaced it

    If none has, nothing happens, so a client may ask whenever it comes back.
    """
    return action_reply(play.resume(current_context(), game_id, **body))
