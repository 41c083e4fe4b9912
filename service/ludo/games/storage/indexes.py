"""The indexes that games are in. Each member ends with a colon and a game's id.

A game's entries are a pure function of the game. A commit writes the difference between before and
after, so they cannot drift from it.
"""

from collections.abc import Iterator

from ludo.game import timing
from ludo.game.game import Game, Status
from ludo.games.model import HostedGame
from ludo.games.storage import pools
from ludo.store.indexes import IndexEntry, id_in, newest_first, read_index
from ludo.store.keys import digest
from ludo.store.redis.database import Database

# A player's games sort by these first: the lower, the more urgent.
MY_TURN = 0
RANKS = {Status.ACTIVE: 1, Status.WAITING: 2, Status.FINISHED: 3, Status.ABORTED: 4}

PLAYER_GAMES, FORMER_GAMES = "games-of:{}", "games-left:{}"  # by player


def lobby_index(app_id: str | None) -> str:
    return f"lobby:{app_id}" if app_id else "lobby"


def app_index(app_id: str, status: Status | None) -> str:
    return f"games:{app_id}:{status or 'all'}"


def ladder_index(app_id: str, status: Status, ladder: str) -> str:
    return f"games:{app_id}:{status}:ladder:{digest(ladder).hex()}"


def queue_index(app_id: str, status: Status, queue: str) -> str:
    return f"games:{app_id}:{status}:queue:{digest(queue).hex()}"


def idle_index(app_id: str, status: Status) -> str:
    """Of games that are not over, longest idle first."""
    return f"games:{app_id}:{status}:idle"


def idle_place(last_event_at: int) -> str:
    """Only to the minute, so that most actions leave the index alone."""
    return f"{last_event_at // 60_000:09}"


def entries_of(hosted: HostedGame) -> set[IndexEntry]:
    game, options = hosted.game, hosted.game.options
    entries = set(_player_entries(hosted))
    if options.app_id:
        entries.update(_app_entries(hosted, options.app_id))
    is_joinable = options.listed and game.status is Status.WAITING and hosted.free_seats
    if is_joinable and not (hosted.creator_left and not game.people_playing):
        entries.add((lobby_index(options.app_id), _newest_first(game)))
    if options.pool_id:
        entries.update(pools.entries_of(hosted))
    return entries


def games_of(database: Database, player_id: str, most: int, *, ever: bool = False) -> list[str]:
    """The ids of a player's waiting and active games, most urgent first.

    With `ever`, also of those that are over, and of those that they have left.
    """
    patterns = (PLAYER_GAMES, FORMER_GAMES) if ever else (PLAYER_GAMES,)
    names = [pattern.format(player_id) for pattern in patterns]
    members = read_index(database, names, "", None if ever else str(RANKS[Status.FINISHED]), most)
    return [*map(id_in, members)]


def waiting_games_of(database: Database, player_id: str, most: int) -> list[str]:
    rank, name = RANKS[Status.WAITING], PLAYER_GAMES.format(player_id)
    return [*map(id_in, read_index(database, [name], str(rank), str(rank + 1), most))]


def _app_entries(hosted: HostedGame, app_id: str) -> Iterator[IndexEntry]:
    game, member = hosted.game, _newest_first(hosted.game)
    yield app_index(app_id, None), member
    yield app_index(app_id, game.status), member
    if ladder := game.ladder(game.created_at):
        yield ladder_index(app_id, game.status, ladder), member
    if (queue := game.options.queue) is not None:
        yield queue_index(app_id, game.status, queue), member
    if not game.is_over:
        yield idle_index(app_id, game.status), f"{idle_place(hosted.last_event_at)}:{game.id}"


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
    for player_id, member in members.items():
        yield PLAYER_GAMES.format(player_id), member
    for player_id in in_roster - members.keys():
        yield FORMER_GAMES.format(player_id), f":{game.id}"


def _newest_first(game: Game) -> str:
    return newest_first(game.created_at, game.id)
