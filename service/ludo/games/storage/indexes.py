"""The lists that games are in: a sorted set on each shard, in the order of its members' text.

A game's entries are a pure function of the game. A commit writes the difference between before and
after, so they cannot drift from it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice

from ludo.game import timing
from ludo.game.game import Game, Status
from ludo.game.seats import Seat
from ludo.games.model import HostedGame
from ludo.players.model import Identity
from ludo.store import keys
from ludo.store.merging import merged
from ludo.store.redis.database import Command, Database

# A player's games sort by these first: the lower, the more urgent.
MY_TURN = 0
RANKS = {Status.ACTIVE: 1, Status.WAITING: 2, Status.FINISHED: 3, Status.ABORTED: 4}

IndexEntry = tuple[str, str]  # an index's name and a member


def handles(app_id: str | None, identity: Identity) -> list[str]:
    """What a player's games and scores are filed under. A seat goes by the first that it has."""
    player_id, external_id = identity
    found = [player_id] if player_id else []
    if app_id and external_id:
        found.insert(0, f"{app_id}:{hashlib.sha256(external_id.encode()).hexdigest()[:32]}")
    return found


def seat_handle(game: Game, seat: Seat) -> str | None:
    found = handles(game.options.app_id, Identity(seat.player_id, seat.external_id))
    return found[0] if found else None


def entries_of(hosted: HostedGame) -> set[IndexEntry]:
    game, options = hosted.game, hosted.game.options
    names = []
    if game.status is Status.WAITING and hosted.free_seats:
        is_deserted = hosted.creator_left and not game.people_playing
        names += [keys.lobby_index(options.app_id)] if options.listed and not is_deserted else []
        names += [keys.POOL.format(options.pool_id)] if options.pool_id else []
    if options.app_id:
        names += [keys.app_index(options.app_id, None), keys.app_index(options.app_id, game.status)]
    return {*((name, _newest_first(game)) for name in names), *_player_entries(hosted)}


def read_index(
    database: Database, names: Sequence[str], after: str, before: str | None, count: int
) -> list[str]:
    """The first members between two bounds, over all shards of one or more indexes."""
    sets = [keys.shared(shard, name) for name in names for shard in range(keys.SHARDS)]
    end = f"({before}" if before else "+"

    def read(source: int, last: str | None, most: int) -> Command:
        return ("ZRANGE", sets[source], f"({last or after}", end, "BYLEX", "LIMIT", 0, most)

    members = merged(database, len(sets), count, read, lambda _, member: str(member.decode()))
    return list(islice(members, count))


def games_of(
    database: Database, app_id: str | None, identity: Identity, most: int, *, ever: bool = False
) -> list[str]:
    """The ids of a player's waiting and active games, most urgent first.

    With `ever`, also of those that are over, and of those that they have left.
    """
    patterns = (keys.PLAYER_GAMES, keys.FORMER_GAMES) if ever else (keys.PLAYER_GAMES,)
    names = [pattern.format(handle) for pattern in patterns for handle in handles(app_id, identity)]
    members = read_index(database, names, "", None if ever else str(RANKS[Status.FINISHED]), most)
    return list(dict.fromkeys(member.partition(":")[2] for member in members))


def _player_entries(hosted: HostedGame) -> Iterator[IndexEntry]:
    game, turn = hosted.game, hosted.game.turn
    for seat in game.seats:
        if (seat.player_id or seat.external_id) and (handle := seat_handle(game, seat)):
            if turn and turn.color == seat.color and not game.service_is_to_play:
                # The nearest deadline first, and then the oldest game that has no clock.
                time = timing.deadline(game, hosted.dice) or 10**13 + game.created_at
                yield keys.PLAYER_GAMES.format(handle), f"{MY_TURN}{time:014}:{game.id}"
            else:
                yield keys.PLAYER_GAMES.format(handle), f"{RANKS[game.status]}{_newest_first(game)}"
    for ids in hosted.former_players:
        for handle in handles(game.options.app_id, Identity(*ids))[:1]:
            yield keys.FORMER_GAMES.format(handle), f"{RANKS[Status.ABORTED]}{_newest_first(game)}"
    host = game.options.host_player_id
    if host and all(seat.player_id != host for seat in game.seats):
        yield keys.PLAYER_GAMES.format(host), f"{RANKS[game.status]}{_newest_first(game)}"


def _newest_first(game: Game) -> str:
    return f"{10**13 - 1 - game.created_at:013}:{game.id}"
