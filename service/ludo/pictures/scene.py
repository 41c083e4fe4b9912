"""All that a picture may show. Tokens, the join code and the dice secret are not in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.engine.turn import Turn
from ludo.game.events import Event, Moved
from ludo.game.game import Game
from ludo.game.results import Results, first_places, results_of
from ludo.game.seats import NameAt, Seat, SeatKind
from ludo.pictures import names
from ludo.pictures.font import Fonts, load_fonts
from ludo.pictures.hand import LastHand, last_hand

RECENT_EVENTS = 200  # how far back the last move is looked for


class Scene(NamedTuple):
    game: Game
    results: Results
    names: Mapping[Color, str]
    png_fonts: Fonts | None  # none for an SVG, which is drawn in its viewer's fonts
    turn: Turn | None  # only while someone is to act
    rolled: LastHand | None
    moved: Moved | None

    @property
    def fonts(self) -> Fonts:
        """To measure text by."""
        return self.png_fonts or load_fonts()

    @property
    def closed(self) -> tuple[Color, ...]:
        """Whose home paths are."""
        match = self.game.match
        return tuple(c for c in Color if match.is_playing(c) and not match.is_home_open(c))

    @property
    def first(self) -> list[Color]:
        return first_places(self.results)

    @property
    def movable(self) -> list[int]:
        return sorted({move.piece for move in self.turn.legal_moves}) if self.turn else []


def scene_of(
    game: Game,
    log: Sequence[Event],
    name_at: NameAt,
    png_fonts: Fonts | None = None,
    disqualified: Sequence[Color] = (),
) -> Scene:
    """`log` ends at the game's version, and need hold only its recent events."""
    recent, turn = log[-RECENT_EVENTS:], game.turn
    if turn and (turn.over or not game.match.is_playing(turn.color)):
        turn = None
    return Scene(
        game,
        results_of(game, disqualified),
        names={seat.color: _name(seat, name_at(seat), png_fonts) for seat in game.seats},
        png_fonts=png_fonts,
        turn=turn,
        rolled=last_hand(game.match.rules, turn, recent),
        moved=next((event for event in reversed(recent) if isinstance(event, Moved)), None),
    )


def _name(seat: Seat, given: str | None, png_fonts: Fonts | None) -> str:
    if seat.kind is SeatKind.OPEN:
        return "Open seat"
    name = names.tidy(given or "")
    return (names.in_fonts(name, png_fonts) if png_fonts else name) or seat.color.title()
