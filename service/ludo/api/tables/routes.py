from flask import Response

from ludo.accounts.audience import Audience
from ludo.api.games import examples
from ludo.api.games.replies import GAME_ID, action_reply, joined_reply, page_reply
from ludo.api.games.routes import HOST
from ludo.api.games.schemas import ActionResultSchema, GameListSchema
from ludo.api.http.blueprint import Blueprint
from ludo.api.http.context import current_context
from ludo.api.http.paging import PageQuerySchema
from ludo.api.play.routes import SEAT
from ludo.api.play.schemas import SeatActionRequestSchema
from ludo.api.tables import schemas
from ludo.errors import Code
from ludo.usecases import hosting, listing
from ludo.usecases.tables import joining, matchmaking, rematches
from ludo.views.json import Json

blueprint = Blueprint("tables", "Bring people to a game, and back for another.", "/v1")

PROBLEMS = (Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT)
# A test game's roll-off, which comes with the start, may run out of dice.
STARTING = (*PROBLEMS, Code.GAME_NOT_WAITING, Code.DICE_EXHAUSTED)


@blueprint.post("/games/join")
@blueprint.auth("None, a player token or the app key.", required=False)
@blueprint.problems(*STARTING, Code.GAME_FULL, Code.COLOR_TAKEN, Code.RATE_LIMITED)
@blueprint.arguments(
    schemas.JoinRequestSchema, example={"join_code": examples.JOIN_CODE, "name": "South"}
)
@blueprint.response(200, schemas.JoinedGameSchema, example=examples.JOINED)
def join_game(body: Json) -> Response:
    """Take an open seat

    The last seat taken starts the game.
    """
    return joined_reply(joining.join(current_context(), **body))


@blueprint.post("/matchmaking")
@blueprint.auth("None, a player token or an app key. Each app has its own pools.", required=False)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND, Code.RATE_LIMITED)
@blueprint.arguments(
    schemas.MatchmakingRequestSchema, example={"seat_count": 2, "bots_after_seconds": 20}
)
@blueprint.response(200, schemas.JoinedGameSchema, example=examples.JOINED)
def find_table(body: Json) -> Response:
    """Find a table

    Takes a seat in the waiting game with the same seat count, rules, clock and pool, or opens one.
    Resign before it starts to leave.
    """
    return joined_reply(matchmaking.find_table(current_context(), **body))


@blueprint.get("/lobby")
@blueprint.auth("None; or an app key or its player's token, for that app's lobby.", required=False)
@blueprint.problems(Code.FORBIDDEN, Code.RATE_LIMITED)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, GameListSchema, example=examples.LOBBY)
def list_lobby(query: Json) -> Response:
    """List the games that anyone may join

    Waiting `listed` games, newest first, each with its `join_code`.
    """
    return page_reply(listing.lobby(current_context(), **query), Audience(is_invited=True))


@blueprint.post("/games/<game_id>/start", parameters=GAME_ID)
@blueprint.auth(HOST)
@blueprint.problems(*STARTING, Code.TOO_FEW_SEATS)
@blueprint.arguments(schemas.StartRequestSchema, example={"open_seats": "bots"})
@blueprint.response(200, ActionResultSchema, example=examples.STARTED)
def start_game(game_id: str, body: Json) -> Response:
    """Start without waiting for everyone"""
    return action_reply(hosting.start(current_context(), game_id, **body))


@blueprint.post("/games/<game_id>/rematch", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*PROBLEMS, Code.GAME_NOT_OVER, Code.DICE_EXHAUSTED, Code.RATE_LIMITED)
@blueprint.arguments(SeatActionRequestSchema, example={})
@blueprint.response(200, ActionResultSchema, example=examples.REMATCH)
def rematch(game_id: str, body: Json) -> Response:
    """Play again

    Answers with the one new game, however many ask: the same seats and settings, fresh dice, and
    the next seat first. The old tokens work in it. It waits until every human seat has asked.
    """
    return action_reply(rematches.rematch(current_context(), game_id, **body))
