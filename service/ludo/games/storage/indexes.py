"""The indexes that games are in. Each member ends with a colon and a game's id.

A game's entries are a pure function of the game. A commit writes the difference between before and
after, so they cannot drift from it.
"""

from collections.abc import Iterator

from ludo.game import timing
from ludo.game.game import Game, Status
from ludo.game.options import Options
from ludo.game.seats import Seat
from ludo.games.model import HostedGame
from ludo.store import keys
from ludo.store.indexes import read_index
from ludo.store.redis.database import Command, Database

# A player's games sort by these first: the lower, the more urgent.
MY_TURN = 0
RANKS = {Status.ACTIVE: 1, Status.WAITING: 2, Status.FINISHED: 3, Status.ABORTED: 4}

PLAYER_GAMES, FORMER_GAMES = "games-of:{}", "games-left:{}"  # by player
TABLES = "tables:{}"  # by pool: those with a free seat, by how many, and then oldest first

IndexEntry = tuple[str, str]  # an index's name and a member


def lobby_index(app_id: str | None) -> str:
    return f"lobby:{app_id}" if app_id else "lobby"


def app_index(app_id: str, status: Status | None) -> str:
    return f"games:{app_id}:{status or 'all'}"


def room(free_seats: int, has_pair: bool) -> str:
    """How the members of `TABLES` begin. A pair is two partners' seats."""
    return f"{free_seats}{'p' if has_pair else 's'}"


def game_id_in(member: str) -> str:
    return member.partition(":")[2]


def entries_of(hosted: HostedGame) -> set[IndexEntry]:
    game, options = hosted.game, hosted.game.options
    entries = set(_player_entries(hosted))
    if options.app_id:
        for status in (None, game.status):
            entries.add((app_index(options.app_id, status), _newest_first(game)))
    if game.status is Status.WAITING and (free := hosted.free_seats):
        if options.listed and not (hosted.creator_left and not game.people_playing):
            entries.add((lobby_index(options.app_id), _newest_first(game)))
        if options.pool_id:
            has_pair = game.match.rules.teams and any(color.opposite in free for color in free)
            member = f"{room(len(free), has_pair)}{game.created_at:013}:{game.id}"
            entries.add((TABLES.format(options.pool_id), member))
    return entries


def games_of(database: Database, player_id: str, most: int, *, ever: bool = False) -> list[str]:
    """The ids of a player's waiting and active games, most urgent first.

    With `ever`, also of those that are over, and of those that they have left.
    """
    patterns = (PLAYER_GAMES, FORMER_GAMES) if ever else (PLAYER_GAMES,)
    names = [pattern.format(player_id) for pattern in patterns]
    members = read_index(database, names, "", None if ever else str(RANKS[Status.FINISHED]), most)
    return [*map(game_id_in, members)]


def searches_of(shard: int, options: Options, player_id: str) -> Command:
    """Reads where a player `is_searching`, among a pool's tables or a queue's on this shard."""
    return ("ZRANGE", keys.shared(shard, _searches(options, player_id)), 0, -1)


def is_searching(game: Game, seat: Seat) -> bool:
    """A queue's search lasts until its first action, as the player may not know of the match."""
    if game.status is Status.WAITING or not game.options.queue:
        return game.status is Status.WAITING and bool(game.options.pool_id)
    is_out = game.is_over or seat.left or not game.match.is_playing(seat.color)
    return not (is_out or seat.has_acted)


def _player_entries(hosted: HostedGame) -> Iterator[IndexEntry]:
    game, host = hosted.game, hosted.host_player_id
    in_roster = {person.player_id for person in hosted.roster if person.player_id}
    if not (in_roster or host):
        return
    usual, turn = f"{RANKS[game.status]}{_newest_first(game)}", game.turn
    members = {host: usual} if host else {}
    for seat in game.seats:
        if player_id := hosted.person_at(seat).player_id:
            members.setdefault(player_id, usual)
            if turn and turn.color == seat.color and not game.service_is_to_play:
                # The nearest deadline first, and then the oldest game that has no clock.
                time = timing.deadline(game, hosted.dice) or 10**13 + game.created_at
                members[player_id] = f"{MY_TURN}{time:014}:{game.id}"
            if is_searching(game, seat):
                yield _searches(game.options, player_id), f":{game.id}"
    for player_id, member in members.items():
        yield PLAYER_GAMES.format(player_id), member
    for player_id in in_roster - members.keys():
        yield FORMER_GAMES.format(player_id), f":{game.id}"


def _searches(options: Options, player_id: str) -> str:
    """A queue keeps its name when an edit gives it a new pool."""
    among = keys.digest(options.queue).hex() if options.queue else options.pool_id
    return f"searches:{among}:{player_id}"


def _newest_first(game: Game) -> str:
    return f"{10**13 - 1 - game.created_at:013}:{game.id}"
