"""What games tell the other subjects. A message stands alone, since its game may be deleted."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from ludo.bots import Level
from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.game.events import DieEvent, EndReason, Event, Moved
from ludo.game.game import Status
from ludo.game.results import SeatResult, losses_on_time, no_shows, results_of
from ludo.game.seats import SeatKind
from ludo.games.model import HostedGame
from ludo.players.model import Totals
from ludo.store.messages import Message


class SeatTaken(Message, frozen=True):
    game_id: str
    at: int
    player_id: str
    queue: str | None = None


class SeatEnding(Struct, frozen=True, omit_defaults=True):
    color: Color
    result: SeatResult
    player_id: str | None = None
    name: str | None = None
    level: Level | None = None  # of a seat that was a bot's from the start
    totals: Totals | None = None  # what it adds to its player's, if it counts
    kind: SeatKind = SeatKind.HUMAN
    left: bool = False  # by resigning
    is_strike: bool = False  # on a ladder: a no-show, or a loss on time
    is_friend: bool = False  # it came by a party code


class GameEnded(Message, frozen=True):
    game_id: str
    at: int
    version: int
    end_reason: EndReason | None
    rules: Rules
    seats: tuple[SeatEnding, ...]
    app_id: str | None = None
    ladder: str | None = None  # if it is rated
    is_on_ladder: bool = False  # even if it is not
    is_matchmade: bool = False

    @classmethod
    def of(cls, hosted: HostedGame, log: Sequence[Event]) -> Self:
        """The log is needed only if the game `adds_to_totals`."""
        game, seats, counts = hosted.game, [], adds_to_totals(hosted)
        results, absent = results_of(game, hosted.disqualified), no_shows(game)
        struck = [*absent, *losses_on_time(game, log)] if game.options.ladder else []
        for seat in game.seats:
            person, result = hosted.person_at(seat), results[seat.color]
            level = None if seat.has_player else seat.level
            has_totals = counts and person.player_id
            totals = _totals(seat.color, result, seat.color in absent, log) if has_totals else None
            seats.append(
                SeatEnding(
                    seat.color,
                    result,
                    person.player_id,
                    person.name,
                    level,
                    totals,
                    seat.kind,
                    game.has_resigned(seat),
                    is_strike=seat.color in struck,
                    is_friend=seat.color in hosted.friends,
                )
            )
        return cls(
            game.id,
            game.finished_at or 0,
            game.version,
            game.end_reason,
            game.match.rules,
            tuple(seats),
            game.options.app_id,
            game.ladder(game.finished_at or 0) if hosted.is_rated else None,
            is_on_ladder=bool(game.options.ladder),
            is_matchmade=bool(game.options.pool_id),
        )


def adds_to_totals(hosted: HostedGame) -> bool:
    game = hosted.game
    has_players = bool(hosted.player_ids)
    return (
        hosted.counts_in_totals
        and has_players
        and (game.status is Status.FINISHED or bool(no_shows(game)))
    )


def _totals(color: Color, result: SeatResult, is_no_show: bool, log: Sequence[Event]) -> Totals:
    if result.place is None:
        return Totals(no_shows=int(is_no_show))
    faces = Counter(e.die for e in log if isinstance(e, DieEvent) and e.color == color)
    return Totals(
        games_played=1,
        games_won=int(result.won),
        games_tied=int(result.tied),
        captures=sum(
            len(e.move.captures) for e in log if isinstance(e, Moved) and e.color == color
        ),
        no_shows=int(is_no_show),
        dice=tuple(faces[face] for face in range(1, 7)),
    )
