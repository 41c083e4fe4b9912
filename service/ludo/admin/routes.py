from flask import Response

from ludo.admin import player_export, schemas, stats
from ludo.admin.views import stats_json
from ludo.errors import Code
from ludo.game.events import EndReason
from ludo.game.game import Status
from ludo.games.storage.daily_counts import DAY_MS, STARTED, Milestone
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context
from ludo.http.replies import private_reply
from ludo.players.routes import OWNER, PLAYER_ID, SHOWN
from ludo.results.routes import RESULTS, STATS
from ludo.schemas.json import timestamp

blueprint = Blueprint("support", "An app's figures, and all that is kept about a player.", "/v1")

STATS_COST, EXPORT_COST = 10, 20  # in costly units
_today = examples.NOW // DAY_MS
APP_STATS = stats_json(
    stats.Stats(
        stats.Size(dict(zip(Status, (2, 14, 310, 9), strict=True)), 120),
        range(_today, _today + 1),
        {Milestone(_today, STARTED): 40, Milestone(_today, Status.FINISHED, EndReason.HOME): 26},
        0,
    )
)
EXPORT = {
    "exported_at": timestamp(examples.NOW),
    "player": SHOWN,
    "activity": {"tokens": 1, "strikes": 0},
    "stats": STATS,
    "ratings": [{"ladder": "season-1", "rating": 1083, "games": 1, "provisional": True}],
    "results": RESULTS["items"],
    "games": [],
    "blocks": [],
}


@blueprint.get("/app/stats")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.costly(lambda: STATS_COST)
@blueprint.response(200, schemas.AppStatsSchema, example=APP_STATS)
def get_app_stats() -> Response:
    """Count the app's games and players

    Test games and imports count like any other.
    """
    context = current_context()
    return private_reply(stats_json(stats.stats_of(context.services, context.require_app())))


@blueprint.get("/players/<player_id>/export", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: EXPORT_COST)
@blueprint.response(200, schemas.PlayerExportSchema, example=EXPORT)
def export_player(player_id: str) -> Response:
    """Export all that is kept about a player

    It has no other player's ids, so you can hand it to them as it is.
    """
    return private_reply(player_export.export(current_context(), player_id))
