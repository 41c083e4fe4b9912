from flask import Response

from ludo.apps.storage import app_of
from ludo.engine.color import Color
from ludo.errors import Code
from ludo.game.events import EndReason
from ludo.games.access import audience_of
from ludo.games.replies import GAME_ID, LOG_PROBLEMS, shown_game
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, APP_OR_PLAYER, Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.http.paging import PageQuerySchema
from ludo.http.replies import no_content, private_reply
from ludo.players import usecases as players
from ludo.players.model import Totals
from ludo.players.routes import OWNER, PLAYER, PLAYER_ID
from ludo.results import ladders, schemas, usecases, voiding
from ludo.results.model import OtherSeat, PlayerResult
from ludo.results.ratings import Rating
from ludo.results.views import ladder_row_json, result_json, stats_json
from ludo.schemas.json import Json, present, timestamp

blueprint = Blueprint("results", "What outlasts a game: results, totals and ladders.", "/v1")

LADDER = [path_parameter("ladder", "season-1")]
RESULTS_COST = 5  # in costly units
_opponents = (OtherSeat(Color.YELLOW, 2, name="South"),)
_won = PlayerResult(
    examples.id_of("game"), examples.NOW, EndReason.HOME, Color.RED, True, 1, _opponents
)
RESULTS = {"items": [result_json(_won, {}, with_ids=False, for_app=False)]}
STATS = stats_json(Totals(1, 1, 0, 3, 0, (14, 12, 15, 13, 11, 16)), {"season-1": 1083})
VOIDED = {"game_id": _won.game_id, "voided_at": timestamp(examples.NOW)}
LADDERS = {"items": [{"name": "season-1", "players": 2}]}
ROWS = {
    "items": [
        ladder_row_json(1, PLAYER, Rating(27.075, games=1), for_app=False, with_profile=False)
    ]
}


@blueprint.get("/players/<player_id>/results", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: RESULTS_COST)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, schemas.PlayerResultListSchema, example=RESULTS)
def list_results(player_id: str, query: Json) -> Response:
    """List a player's results

    Of their last 200 finished games, but not test games. Each is here within five seconds.
    """
    player = players.get(context := current_context(), player_id)
    results, others, with_ids, next_cursor = usecases.results(context, player, **query)
    items = [result_json(r, others, with_ids=with_ids, for_app=context.is_app) for r in results]
    return private_reply(present(items=items, next_cursor=next_cursor))


@blueprint.get("/players/<player_id>/stats", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: RESULTS_COST)
@blueprint.response(200, schemas.PlayerStatsSchema, example=STATS)
def get_stats(player_id: str) -> Response:
    """Get a player's totals and ratings"""
    player = players.get(context := current_context(), player_id)
    return private_reply(stats_json(player.totals, usecases.ratings(context, player)))


@blueprint.post("/games/<game_id>/void", parameters=GAME_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(*LOG_PROBLEMS, Code.GAME_NOT_OVER, Code.GAME_NOT_ACTIVE)
@blueprint.arguments(schemas.VoidRequestSchema, example={})
@blueprint.response(200, schemas.VoidedGameSchema, example=VOIDED)
def void_game(game_id: str, body: Json) -> Response:
    """Annul a finished game

    Its outcomes become `void`, and its totals and rating changes are taken back. Asking again
    changes nothing. It works after the game has gone, for as long as any player has its result,
    and the reply then has no `game`.
    """
    at, snapshot, replayed = voiding.void(context := current_context(), game_id, **body)
    content = present(game_id=game_id, voided_at=timestamp(at))
    if snapshot:
        hosted, now, *_ = snapshot
        content["game"] = shown_game(hosted, now, audience_of(context, hosted))
    return private_reply(content, 200, replayed)


@blueprint.get("/ladders")
@blueprint.auth(APP_OR_PLAYER)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, schemas.LadderListSchema, example=LADDERS)
def list_ladders(query: Json) -> Response:
    """List the app's ladders

    Each is here from its first rated game until it is dropped.
    """
    sizes, next_cursor = ladders.names(current_context(), **query)
    items = [{"name": name, "players": players} for name, players in sizes.items()]
    return private_reply(present(items=items, next_cursor=next_cursor))


@blueprint.get("/ladders/<ladder>", parameters=LADDER)
@blueprint.auth(APP_OR_PLAYER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.LadderQuerySchema, location="query")
@blueprint.response(200, schemas.LadderSchema, example=ROWS)
def get_ladder(ladder: str, query: Json) -> Response:
    """List a ladder's players

    Banned players are left out. A ladder on which no game has been rated is empty.
    """
    rows, previous_cursor, next_cursor = ladders.page(context := current_context(), ladder, **query)
    is_public = app_of(context, "Ladders").public_players
    items = [ladder_row_json(*row, for_app=context.is_app, with_profile=is_public) for row in rows]
    return private_reply(
        present(items=items, previous_cursor=previous_cursor, next_cursor=next_cursor)
    )


@blueprint.delete("/ladders/<ladder>", parameters=LADDER)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(204, description="Its ratings are gone.")
def delete_ladder(ladder: str) -> Response:
    """Drop a ladder

    Take it off your queues first: a game that finishes on it later begins it anew.
    """
    ladders.delete(current_context(), ladder)
    return no_content()
