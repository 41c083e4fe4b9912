from flask import Response

from ludo.api.games import examples
from ludo.api.games.replies import GAME_ID, action_reply, joined_reply, page_reply
from ludo.api.games.routes import HOST
from ludo.api.games.schemas import ActionResult, GameList
from ludo.api.kit.blueprint import Blueprint
from ludo.api.kit.calls import current_call
from ludo.api.kit.paging import PageQuery
from ludo.api.play.routes import SEAT
from ludo.api.play.schemas import SeatActionRequest
from ludo.api.tables import schemas
from ludo.game.refusals import Code
from ludo.usecases import hosting, listing
from ludo.usecases.tables import joining, matchmaking, rematches
from ludo.views.game import Audience
from ludo.views.json import Json

blueprint = Blueprint("tables", "Bring people to a game, and back for another.", "/v1")

PROBLEMS = (Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT)
# A test game's roll-off, which comes with the start, may run out of dice.
STARTING = (*PROBLEMS, Code.GAME_NOT_WAITING, Code.DICE_EXHAUSTED)


@blueprint.post("/games/join")
@blueprint.auth("None, a player token or the app key.", required=False)
@blueprint.problems(*STARTING, Code.GAME_FULL, Code.COLOR_TAKEN, Code.RATE_LIMITED)
@blueprint.arguments(
    schemas.JoinRequest, example={"join_code": examples.JOIN_CODE, "name": "South"}
)
@blueprint.response(200, schemas.JoinedGame, example=examples.JOINED)
def join_game(body: Json) -> Response:
    """Take an open seat

    The last seat taken starts the game.
    """
    return joined_reply(joining.join(current_call(), **body))


@blueprint.post("/matchmaking")
@blueprint.auth("None, a player token or an app key. Each app has its own pools.", required=False)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND, Code.RATE_LIMITED)
@blueprint.arguments(
    schemas.MatchmakingRequest, example={"seat_count": 2, "bots_after_seconds": 20}
)
@blueprint.response(200, schemas.JoinedGame, example=examples.JOINED)
def find_table(body: Json) -> Response:
    """Find a table

    Takes a seat in the waiting game with the same seat count, rules, clock and pool, or opens one.
    Resign before it starts to leave.
    """
    return joined_reply(matchmaking.find_table(current_call(), **body))


@blueprint.get("/lobby")
@blueprint.auth("None; or an app key or its player's token, for that app's lobby.", required=False)
@blueprint.problems(Code.FORBIDDEN, Code.RATE_LIMITED)
@blueprint.arguments(PageQuery, location="query")
@blueprint.response(200, GameList, example=examples.LOBBY)
def list_lobby(query: Json) -> Response:
    """List the games that anyone may join

    Waiting `listed` games, newest first, each with its `join_code`.
    """
    return page_reply(listing.lobby(current_call(), **query), lambda _: Audience(is_invited=True))


@blueprint.post("/games/<game_id>/start", parameters=GAME_ID)
@blueprint.auth(HOST)
@blueprint.problems(*STARTING, Code.TOO_FEW_SEATS)
@blueprint.arguments(schemas.StartRequest, example={"open_seats": "bots"})
@blueprint.response(200, ActionResult, example=examples.STARTED)
def start_game(game_id: str, body: Json) -> Response:
    """Start without waiting for everyone"""
    return action_reply(hosting.start(current_call(), game_id, **body))


@blueprint.post("/games/<game_id>/rematch", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*PROBLEMS, Code.GAME_NOT_OVER, Code.DICE_EXHAUSTED, Code.RATE_LIMITED)
@blueprint.arguments(SeatActionRequest, example={})
@blueprint.response(200, ActionResult, example=examples.REMATCH)
def rematch(game_id: str, body: Json) -> Response:
    """Play again

    Answers with the one new game, however many ask: the same seats and settings, fresh dice, and
    the next seat first. The old tokens work in it. It waits until every human seat has asked.
    """
    return action_reply(rematches.rematch(current_call(), game_id, **body))
