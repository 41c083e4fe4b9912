"""A whole game on the board. It knows no clock and no dice: the caller brings each roll."""

from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.moves import Move, legal_moves, position_after
from ludo.engine.position import Position, has_finished
from ludo.engine.rules import Rules
from ludo.engine.turn import Turn, after_move, after_roll, new_turn


class Match(NamedTuple):
    rules: Rules
    position: Position
    turn: Turn | None = None  # None until the first turn starts
    finished: tuple[Color, ...] = ()  # in the order that they did
    resigned: tuple[Color, ...] = ()

    @property
    def current_turn(self) -> Turn:
        if self.turn is None:
            raise ValueError("No turn has started.")
        return self.turn

    def start_turn(self, color: Color) -> "Match":
        return self._with(self.position, new_turn(self.rules, self.position, color))

    def roll(self, die: int) -> "Match":
        return self._with(
            self.position, after_roll(self.rules, self.position, self.current_turn, die)
        )

    def move(self, move: Move) -> "Match":
        """Plays one of the turn's legal moves."""
        turn = self.current_turn
        position = position_after(self.position, turn.color, move)
        match = self._with(position, after_move(turn, move))
        if not has_finished(self.rules, pieces := position.of(turn.color)):
            return match
        at_home = tuple(at if at == self.rules.board.home else YARD for at in pieces)
        position = position.with_pieces(turn.color, at_home)
        return match._replace(position=position, finished=(*self.finished, turn.color))

    def resign(self, color: Color) -> "Match":
        position = self.position.with_pieces(color, (YARD,) * self.rules.pieces)
        turn = self.turn
        if turn and turn.color == color:
            turn = Turn(color, over=True)
        elif turn and turn.die and turn.legal_moves:
            # The pieces that left may have been there to capture, or in the way.
            moves = legal_moves(self.rules, position, turn.color, turn.die)
            turn = turn._replace(legal_moves=moves)
        return self._replace(position=position, turn=turn, resigned=(*self.resigned, color))

    def is_playing(self, color: Color) -> bool:
        return bool(self.position.of(color)) and color not in self.finished + self.resigned

    def next_color(self) -> Color:
        color, *others = self.current_turn.color.clockwise()
        return next(filter(self.is_playing, others), color)

    def winners(self) -> tuple[Color, ...]:
        """Empty while the game goes on."""
        if not self.finished and not self.resigned:
            return ()
        if self.rules.teams:
            return self._winning_team()
        playing = self._playing()
        if len(playing) > 1 and (self.rules.play_for_places or not self.finished):
            return ()
        return self.finished[:1] or playing

    def places(self) -> dict[Color, int]:
        """Finishers take the first free place, and resigners the last."""
        if not self.finished and not self.resigned:
            return {}
        places = {color: place for place, color in enumerate(self.finished, 1)}
        seats = len(self.position.seated())
        places |= {color: seats - earlier for earlier, color in enumerate(self.resigned)}
        if len(places) == seats - 1 and (self.rules.play_for_places or not self.finished):
            places[self._playing()[0]] = len(self.finished) + 1
        return places

    def _with(self, position: Position, turn: Turn) -> "Match":
        """Several times quicker than `_replace`, and on every step's path."""
        return Match(self.rules, position, turn, self.finished, self.resigned)

    def _winning_team(self) -> tuple[Color, ...]:
        if self.resigned:
            return tuple(c for c in Color if c not in self.rules.side(self.resigned[0]))
        return tuple(color for color in self.finished if color.opposite in self.finished)

    def _playing(self) -> tuple[Color, ...]:
        return tuple(filter(self.is_playing, Color))
