from flask import Response

from ludo.errors import Code
from ludo.games import examples
from ludo.games.replies import LOG_PROBLEMS, joined_reply
from ludo.games.tables.routes import blueprint  # generated clients are laid out by this tag
from ludo.games.tables.schemas import JoinedGameSchema
from ludo.http.context import current_context
from ludo.matchmaking import usecases
from ludo.matchmaking.schemas import MatchmakingRequestSchema
from ludo.schemas.json import Json


@blueprint.post("/matchmaking")
@blueprint.auth("None, a player token or an app key. Each app has its own pools.", required=False)
@blueprint.problems(Code.FORBIDDEN, *LOG_PROBLEMS, Code.GAME_FULL)
@blueprint.arguments(
    MatchmakingRequestSchema,
    example={"seat_count": 2, "bots_after_seconds": 20, "pool": "example"},
)
@blueprint.response(200, JoinedGameSchema, example=examples.JOINED)
def find_table(body: Json) -> Response:
    """Find a table

    Takes a seat in a waiting game with the same settings and pool, or opens one. A player who asks
    again renews their search, and keeps their seat unless it `may_move`. To cancel, leave the game.
    """
    return joined_reply(usecases.find_table(current_context(), **body))
