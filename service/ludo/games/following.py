"""What a ban, a link or a deletion does to one of the player's games."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import commands
from ludo.game.events import Actor, Event
from ludo.game.game import Status
from ludo.games.advancing import advance
from ludo.games.model import NOBODYS_TOKEN, HostedGame, Person
from ludo.players.model import Player

Changed = tuple[HostedGame, list[Event]]


def follow(hosted: HostedGame, player_id: str, player: Player | None, now: int) -> Changed:
    """The game, in line with whoever that id now stands for. Doing it again changes nothing."""
    if player is None:
        return _erase(hosted, player_id, now)
    surplus = _surplus_seats(hosted, player_id, player)
    hosted = _with_ids(hosted, player_id, player)
    colors = hosted.colors_of(player.id)
    if hosted.game.is_over:
        return hosted, []
    if not player.banned:
        others = tuple(color for color in hosted.disqualified if color not in colors)
        return _put_out(replace(hosted, disqualified=others), surplus, commands.Leave, now)
    step = commands.Leave if hosted.game.status is Status.WAITING else commands.HandToBot
    return _put_out(hosted, [c for c in colors if c not in hosted.disqualified], step, now)


def _surplus_seats(hosted: HostedGame, player_id: str, player: Player) -> Sequence[Color]:
    """A placeholder's, at a matchmaking table where the guest who takes its place waits too."""
    is_searching = hosted.game.options.pool_id and hosted.game.status is Status.WAITING
    is_there_twice = player.id != player_id and hosted.colors_of(player.id)
    return hosted.colors_of(player_id) if is_searching and is_there_twice else ()


def _with_ids(hosted: HostedGame, player_id: str, player: Player) -> HostedGame:
    """A linked guest's seat gets the external id, unless the game is over or another has it."""
    people = map(hosted.person_at, hosted.game.seats)
    is_taken = any(person.external_id == player.external_id for person in people)
    external_id = None if hosted.game.is_over or is_taken else player.external_id
    return _revise(
        hosted,
        player_id,
        lambda person: Person(person.name, player.id, person.external_id or external_id),
    )


def _erase(hosted: HostedGame, player_id: str, now: int) -> Changed:
    """They resign only once they are anonymous, so that no new feed item names them."""
    colors = hosted.colors_of(player_id)
    hosted = _revise(hosted, player_id, lambda _: Person(is_erased=True))
    hosted = replace(
        hosted, seat_token_hashes=hosted.seat_token_hashes | dict.fromkeys(colors, b"")
    )
    if hosted.host_player_id == player_id:
        hosted = replace(
            hosted, host_player_id=None, host_token_hash=NOBODYS_TOKEN, creator_left=True
        )
    return _put_out(hosted, colors, lambda color: commands.Resign(color, Actor.SERVICE), now)


def _revise(hosted: HostedGame, player_id: str, revise: Callable[[Person], Person]) -> HostedGame:
    roster = (revise(each) if each.player_id == player_id else each for each in hosted.roster)
    return replace(hosted, roster=tuple(roster))


def _put_out(
    hosted: HostedGame,
    colors: Sequence[Color],
    command: Callable[[Color], commands.Command],
    now: int,
) -> Changed:
    """A seat that has finished can neither resign nor go to a bot, and must lose all the same."""
    if hosted.game.status is Status.ACTIVE:
        hosted = replace(hosted, disqualified=tuple(dict.fromkeys((*hosted.disqualified, *colors))))
    events: list[Event] = []
    for color in colors:
        game = hosted.game
        if not game.is_over and game.match.is_playing(color) and not game.seat(color).left:
            hosted, more = advance(hosted, command(color), hosted.time(now))
            events += more
    return hosted, events
