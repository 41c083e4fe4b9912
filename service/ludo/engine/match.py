"""A whole game on the board. It knows no clock and no dice: the caller brings each die."""

from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.moves import Move, position_after
from ludo.engine.position import Position, has_finished
from ludo.engine.round import Round
from ludo.engine.rules import Rules
from ludo.engine.turn import Turn, after_move, after_roll, new_turn, with_rest_of_hand


class Match(NamedTuple):
    rules: Rules
    position: Position
    turn: Turn | None = None  # None until the first turn starts
    finished: tuple[Color, ...] = ()  # in the order that they did
    resigned: tuple[Color, ...] = ()
    opened: tuple[Color, ...] = ()  # with capture_to_go_home: who has captured
    is_timed: bool = False  # so the caller will call the last round
    round: Round | None = None  # counted only where a rule or a limit needs it

    @property
    def current_turn(self) -> Turn:
        if self.turn is None:
            raise ValueError("No turn has started.")
        return self.turn

    @property
    def keeps_score(self) -> bool:
        return self.is_timed or self.rules.rounds > 0

    def start_turn(self, color: Color) -> "Match":
        match = self._with(self.position, new_turn(self.rules, self.position, color))
        if self.keeps_score or self.rules.partner_plays_on:
            return match._replace(round=self._round_with_turn_of(color))
        return match

    def call_last_round(self) -> "Match":
        return self._replace(round=self.round and self.round._replace(is_last=True))

    def roll(self, die: int) -> "Match":
        turn = self.current_turn
        home_open = self.is_home_open(turn.color)
        return self._with(
            self.position, after_roll(self.rules, self.position, turn, die, home_open)
        )

    def move(self, move: Move) -> "Match":
        """Plays one of the turn's legal moves."""
        turn = self.current_turn
        position = position_after(self.rules, self.position, turn.color, move)
        was_open = self.is_home_open(turn.color)
        is_open = was_open or bool(move.captures)
        match = self._with(position, after_move(self.rules, position, turn, move, is_open))
        if is_open and not was_open:
            match = match._replace(opened=(*self.opened, turn.color))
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
        elif turn and turn.legal_moves:
            # The pieces that left may have been there to capture, or in the way.
            turn = with_rest_of_hand(self.rules, position, turn, self.is_home_open(turn.color))
        return self._replace(position=position, turn=turn, resigned=(*self.resigned, color))

    def is_playing(self, color: Color) -> bool:
        return bool(self.position.of(color)) and color not in self.finished + self.resigned

    def has_turns(self, seat: Color) -> bool:
        return self.is_playing(seat) or (self.rules.partner_plays_on and seat in self.finished)

    def is_home_open(self, color: Color) -> bool:
        rules = self.rules
        return not rules.capture_to_go_home or any(c in self.opened for c in rules.side(color))

    def next_color(self) -> Color:
        seat = self._next_seat()
        has_handed_over = self.rules.partner_plays_on and seat in self.finished
        return self.rules.board.opposite(seat) if has_handed_over else seat

    def score(self, color: Color) -> int:
        return sum(map(self.rules.board.points, self.position.of(color)))

    def winners(self) -> tuple[Color, ...]:
        """Empty while the game goes on."""
        if self.is_decided_on_points():
            return tuple(color for color, place in self.places().items() if place == 1)
        return self._outright_winners()

    def is_decided_on_points(self) -> bool:
        return (
            self.round is not None
            and self.round.is_last
            and self.current_turn.over
            and self.round.ends_before(self._next_seat())
            and not self._outright_winners()
        )

    def places(self) -> dict[Color, int]:
        """Finishers take the first free place, and resigners the last."""
        if self.is_decided_on_points():
            return self._places_of_those_out() | self._places_by_score()
        return self._places_of_those_out()

    def _places_of_those_out(self) -> dict[Color, int]:
        if not self.finished and not self.resigned:
            return {}
        places = {color: place for place, color in enumerate(self.finished, 1)}
        seats = len(self.position.seated())
        places |= {color: seats - earlier for earlier, color in enumerate(self.resigned)}
        if len(places) == seats - 1 and (self.rules.play_for_places or not self.finished):
            places[self._playing()[0]] = len(self.finished) + 1
        return places

    def _places_by_score(self) -> dict[Color, int]:
        """Equals share a place. A team is ranked as one, even if one of it has finished."""
        ahead = () if self.rules.teams else self.finished
        totals = {
            color: sum(map(self.score, self.rules.side(color)))
            for color, _ in self.position.seated()
            if color not in ahead + self.resigned
        }
        return {
            color: 1 + len(ahead) + sum(other > total for other in totals.values())
            for color, total in totals.items()
        }

    def _with(self, position: Position, turn: Turn) -> "Match":
        """Several times quicker than `_replace`, and on every step's path."""
        return Match(self.rules, position, turn, *self[3:])

    def _next_seat(self) -> Color:
        seat, *others = (self.round.seat if self.round else self.current_turn.color).clockwise()
        return next(filter(self.has_turns, others), seat)

    def _round_with_turn_of(self, color: Color) -> Round:
        if self.round is None:
            return Round(1, first=color, seat=color, is_last=self.rules.rounds == 1)
        if not self.round.ends_before(seat := self._next_seat()):
            return self.round._replace(seat=seat)
        number = self.round.number + 1
        return Round(number, self.round.first, seat, is_last=number == self.rules.rounds)

    def _outright_winners(self) -> tuple[Color, ...]:
        if not self.finished and not self.resigned:
            return ()
        if self.rules.teams:
            return self._winning_team()
        playing = self._playing()
        if len(playing) > 1 and (self.rules.play_for_places or not self.finished):
            return ()
        return self.finished[:1] or playing

    def _winning_team(self) -> tuple[Color, ...]:
        board = self.rules.board
        if self.resigned:
            return tuple(c for c in board.colors if c not in self.rules.side(self.resigned[0]))
        return tuple(color for color in self.finished if board.opposite(color) in self.finished)

    def _playing(self) -> tuple[Color, ...]:
        return tuple(filter(self.is_playing, self.rules.board.colors))
