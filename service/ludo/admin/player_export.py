"""All that is kept about a player. It is for handing to them, so it has nobody else's ids."""

from ludo.context import Context
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading
from ludo.matchmaking.blocks import usecases as blocks
from ludo.matchmaking.blocks.views import block_json
from ludo.pacing import Pacer
from ludo.players import usecases as players
from ludo.players.model import Player
from ludo.players.views import player_json
from ludo.results import usecases as results
from ludo.results.ratings import Rating
from ludo.results.storage import ladders
from ludo.results.storage.results import RESULTS_KEPT
from ludo.results.views import result_json, stats_json
from ludo.schemas.fields import MAX_WHOLE
from ludo.schemas.json import Json, present, timestamp
from ludo.store import limits
from ludo.store.limits import Limit

GAMES_A_UNIT = 10


def export(context: Context, player_id: str) -> Json:
    player, database = players.get(context, player_id), context.services.database
    games = _games(context, player, now := database.now())
    ratings = ladders.ratings_of(database, player)
    kept, others, *_ = results.results(context, player, RESULTS_KEPT)
    blocked = (each._replace(shows_id=False) for each in blocks.list_all(context, player.id))
    return {
        "exported_at": timestamp(now),
        "player": player_json(player),
        "activity": _activity(player, now),
        "stats": stats_json(player.totals, {name: each.shown for name, each in ratings.items()}),
        "ratings": [_rating(name, rating) for name, rating in ratings.items()],
        "results": [result_json(r, others, with_ids=False, for_app=False) for r in kept],
        "games": sorted(games, key=lambda game: str(game["created_at"]), reverse=True),
        "blocks": [block_json(each, for_app=False) for each in blocked],
    }


def _games(context: Context, player: Player, now: int) -> list[Json]:
    """The index is read in one go, since games in play move about in it."""
    database = context.services.database
    ids = indexes.games_of(database, player.id, MAX_WHOLE, ever=True)
    limits.charge(context, Limit.COSTLY, len(ids) // GAMES_A_UNIT)
    stored = Pacer().through(reading.read_in_batches(database, ids))
    return [_game(hosted, player.id) for hosted in stored if hosted.expires_at > now]


def _game(hosted: HostedGame, player_id: str) -> Json:
    names = (person.name for person in hosted.roster if person.player_id == player_id)
    return {
        "id": hosted.game.id,
        "status": hosted.game.status,
        "colors": hosted.colors_of(player_id),
        "names": [*filter(None, dict.fromkeys(names))],
        "is_host": hosted.host_player_id == player_id,
        "created_at": timestamp(hosted.game.created_at),
        "expires_at": timestamp(hosted.expires_at),
    }


def _activity(player: Player, now: int) -> Json:
    conduct = player.conduct
    return present(
        tokens=len(player.token_hashes),
        signed_out_at=timestamp(player.tokens_since - 1) if player.tokens_since else None,
        seen_at=timestamp(player.seen_at) if player.is_guest else None,
        searched_at=player.search and timestamp(player.search.at),
        seat_name=player.seat_name,
        strikes=sum(game.is_strike for game in conduct.games),
        cooling_until=timestamp(conduct.cooling_until) if conduct.cooling_until > now else None,
    )


def _rating(ladder: str, rating: Rating) -> Json:
    return {
        "ladder": ladder,
        "rating": rating.shown,
        "games": rating.games,
        "provisional": rating.is_provisional,
    }
