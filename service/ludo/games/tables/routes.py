from flask import Response

from ludo.errors import Code
from ludo.games import examples, hosting, listing
from ludo.games.audience import Audience
from ludo.games.play import usecases as play
from ludo.games.play.routes import SEAT
from ludo.games.play.schemas import SeatActionRequestSchema
from ludo.games.replies import (
    GAME_ID,
    LOG_PROBLEMS,
    action_reply,
    joined_reply,
    page_reply,
    shown_game,
)
from ludo.games.routes import HOST
from ludo.games.schemas import ActionResultSchema, GameListSchema, GameSchema
from ludo.games.tables import joining, rematches, schemas
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context, paying_context
from ludo.http.operations import path_parameter
from ludo.http.paging import PageQuerySchema
from ludo.http.replies import private_reply
from ludo.schemas.json import Json

blueprint = Blueprint("tables", "Bring people to a game, and back for another.", "/v1")

PROBLEMS = (*LOG_PROBLEMS, Code.FORBIDDEN, Code.VERSION_CONFLICT)
# A test game's roll-off, which comes with the start, may run out of dice.
STARTING = (*PROBLEMS, Code.GAME_NOT_WAITING, Code.DICE_EXHAUSTED)


@blueprint.get("/join-codes/<pasted:code>", parameters=[path_parameter("code", examples.JOIN_CODE)])
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(200, GameSchema, example=examples.WAITING)
def look_up_join_code(code: str) -> Response:
    """See a game before joining it

    As a watcher sees it, with no credential. A wrong code counts against the limit, as in a join.
    """
    hosted, now, *_ = joining.look(paying_context(), code)
    return private_reply(shown_game(hosted, now))


@blueprint.post("/games/join")
@blueprint.auth("None, a player token or the app key.", required=False)
@blueprint.problems(*STARTING, Code.GAME_FULL, Code.COLOR_TAKEN)
@blueprint.arguments(
    schemas.JoinRequestSchema, example={"join_code": examples.JOIN_CODE, "name": "South"}
)
@blueprint.response(200, schemas.JoinedGameSchema, example=examples.JOINED)
def join_game(body: Json) -> Response:
    """Take an open seat

    The last seat taken starts the game.
    """
    return joined_reply(joining.join_by_code(current_context(), **body))


@blueprint.post("/games/<game_id>/join", parameters=GAME_ID)
@blueprint.auth("The app key, for anyone; or an invited seat's token, or its player's.")
@blueprint.problems(*STARTING, Code.GAME_FULL, Code.COLOR_TAKEN)
@blueprint.arguments(schemas.JoinByIdRequestSchema, example={"name": "South"})
@blueprint.response(200, schemas.JoinedGameSchema, example=examples.JOINED)
def join_game_by_id(game_id: str, body: Json) -> Response:
    """Accept an invitation, or seat a player

    As joining by code. For a seat that is waiting in matchmaking, it renews the search.
    """
    return joined_reply(joining.join_by_id(current_context(), game_id, **body))


@blueprint.post("/games/<game_id>/leave", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*PROBLEMS, Code.GAME_NOT_WAITING, Code.NOT_YOUR_TURN)
@blueprint.arguments(SeatActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.LEFT)
def leave_game(game_id: str, body: Json) -> Response:
    """Leave a waiting game

    The seat is open again. Unlike resigning, this is refused once the game has started.
    """
    return action_reply(play.leave(current_context(), game_id, **body))


@blueprint.get("/lobby")
@blueprint.auth("None; or an app key or its player's token, for that app's lobby.", required=False)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, GameListSchema, example=examples.LOBBY)
def list_lobby(query: Json) -> Response:
    """List the games that anyone may join

    Waiting `listed` games, newest first, each with its `join_code`.
    """
    return page_reply(listing.lobby(current_context(), **query), Audience(is_invited=True))


@blueprint.post("/games/<game_id>/start", parameters=GAME_ID)
@blueprint.auth(f"{HOST} Any seat's, if the table has no host at it and the key did not make it.")
@blueprint.problems(*STARTING, Code.TOO_FEW_SEATS)
@blueprint.arguments(schemas.StartRequestSchema, example={"open_seats": "bots"})
@blueprint.response(200, ActionResultSchema, example=examples.STARTED)
def start_game(game_id: str, body: Json) -> Response:
    """Start without waiting for everyone"""
    return action_reply(hosting.start(current_context(), game_id, **body))


@blueprint.post("/games/<game_id>/rematch", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*PROBLEMS, Code.GAME_NOT_OVER, Code.DICE_EXHAUSTED)
@blueprint.arguments(SeatActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.REMATCH)
def rematch(game_id: str, body: Json) -> Response:
    """Play again

    Answers with the one new game, however many ask: the same seats and settings, fresh dice, and
    the next seat first. The old tokens work in it. It waits until every human seat has asked.
    """
    return action_reply(rematches.rematch(current_context(), game_id, **body))
