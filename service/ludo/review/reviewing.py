"""Goes through a game's log once, and credits each change in the chances to a roll or a move."""

import dataclasses
from collections.abc import Sequence
from heapq import nlargest
from operator import attrgetter

from msgspec.structs import replace

from ludo.bots.hard import Chances
from ludo.bots.hard.calibrated import uncalibrated
from ludo.engine.color import Color
from ludo.engine.moves import Hand
from ludo.engine.rules import Rules
from ludo.errors import Code
from ludo.game.events import Event, GameCreated, Moved, Rolled, SeatResigned, TurnStarted
from ludo.game.fold import apply, begin
from ludo.game.game import Game
from ludo.review.judging import (
    Options,
    Throws,
    chances_at_start,
    chances_in,
    options_in,
    options_with_limit,
    throws_in,
)
from ludo.review.model import CERTAIN, Choice, Mistake, Review, SeatReview, TurningPoint

COSTLY = 200  # the least that makes a mistake or a turning point
TURNING_POINTS = 5
LONGEST_WITH_HANDS = 6000  # in events. Each costs up to tenfold, and others wait meanwhile.


def require_reviewable(game: Game) -> None:
    if not game.is_over:
        raise game.conflict(Code.GAME_NOT_OVER, "A game has no review until it is over.")
    rules = _rules_as_played(game)
    if reason := uncalibrated(rules, rules.rounds - 1 if rules.rounds else None):
        raise game.conflict(Code.NO_REVIEW, f"There are no win chances for {reason}, so no review.")
    if rules.has_hands and game.version > LONGEST_WITH_HANDS:
        detail = (
            f"With {rules.dice} dice, a game of over {LONGEST_WITH_HANDS} events has no review."
        )
        raise game.conflict(Code.NO_REVIEW, detail)


def review_of(end: Game, log: Sequence[Event]) -> Review:
    created = log[0]
    assert isinstance(created, GameCreated)
    game = begin(replace(created, rules=_rules_as_played(end)))
    reviewer = _Reviewer(end.colors, _other_limits(end))
    for event in log[1:]:
        before, game = game, apply(game, event)
        match event:
            case TurnStarted() if before.match.turn is None:
                reviewer.start(before, game)
            case Rolled():
                reviewer.roll(before, event, game)
            case Moved():
                reviewer.move(before, event)
            case SeatResigned():
                reviewer.judge_anew()
    return reviewer.finish(game)


def _rules_as_played(end: Game) -> Rules:
    """If the time ran out, the game counts as one with a limit of as many rounds as it had."""
    rules, round_ = end.match.rules, end.match.round
    if round_ is None or end.last_round_called_at is None:
        return rules
    return dataclasses.replace(rules, rounds=round_.number)


def _other_limits(end: Game) -> list[int]:
    """Nobody knew whether the time would run out, so a move may be right for the other case."""
    match = end.match
    if not (match.is_timed and match.round):
        return []
    return [match.round.number if end.last_round_called_at is None else match.rules.rounds]


class _Reviewer:
    def __init__(self, colors: Sequence[Color], other_limits: Sequence[int]) -> None:
        self.other_limits = other_limits
        self.seats = {color: SeatReview(color) for color in colors}
        self.luck = dict.fromkeys(colors, 0.0)  # rounded only at the end
        self.starting: Chances | None = None
        self.options: Options | None = None  # for the hand that was last rolled
        self.throws: Throws | None = None  # while a hand fills, with the faces since
        self.thrown: Hand = ()
        self.moves: list[int] = []
        self.swings: list[TurningPoint] = []

    def start(self, before: Game, game: Game) -> None:
        """Winning a roll-off is luck."""
        self.starting = chances_at_start(before)
        self._add_luck(self.starting, chances_in(game.match))

    def roll(self, game: Game, rolled: Rolled, after: Game) -> None:
        """The dice of a hand are judged together, at the last of them."""
        self.throws, self.thrown = self.throws or throws_in(game.match), (*self.thrown, rolled.die)
        if after.match.current_turn.is_filling:
            return
        expected, hand = self.throws.expected, (*game.match.current_turn.hand, rolled.die)
        options = self.throws.options[tuple(sorted(self.thrown))]
        self._add_luck(expected, options.chances)
        dice = hand if game.match.rules.has_hands else ()
        self._note_swing(game, rolled, rolled.die, expected, options.chances, dice)
        self.judge_anew(options)

    def judge_anew(self, options: Options | None = None) -> None:
        self.options, self.throws, self.thrown = options, None, ()

    def move(self, game: Game, moved: Moved) -> None:
        match, color = game.match, moved.color
        options = self.options or options_in(match, [match])[0]
        die, after = match.current_turn.die_of(moved.move), options.chances_after(moved.move)
        self.judge_anew()
        self.moves.append(game.version + 1)
        for seat in self.seats.values():
            seat.chances.append(_whole(after[seat.color.arm]))

        is_won = match.finished and not match.rules.teams  # and the rest play on for places
        if len(options.after) == 1 or is_won or game.timed_out or game.seat(color).replaced:
            return
        limits = self.other_limits if game.last_round_called_at is None else ()
        verdicts = [options, *(options_with_limit(match, rounds) for rounds in limits)]
        options = min(verdicts, key=lambda verdict: verdict.loss(color, moved.move))
        assert options.best
        after = options.chances_after(moved.move)
        self._note_swing(game, moved, die, options.chances, after)
        played = Choice(moved.move, _whole(after[color.arm]))
        best = Choice(options.best, _whole(options.chances[color.arm]))
        seat, lost = self.seats[color], best.chance - played.chance
        seat.decisions += 1
        seat.best_moves += lost == 0
        seat.chance_lost += lost
        if lost >= COSTLY:
            seat.mistakes.append(Mistake(game.version + 1, die, played, best))

    def finish(self, game: Game) -> Review:
        final = chances_in(game.match) if self.starting else chances_at_start(game)
        starting = self.starting or final
        for color, seat in self.seats.items():
            seat.starting_chance = _whole(starting[color.arm])
            seat.final_chance, seat.luck = _whole(final[color.arm]), _whole(self.luck[color])
        largest = nlargest(TURNING_POINTS, self.swings, lambda swing: max(map(abs, swing.changes)))
        return Review([*self.seats.values()], self.moves, sorted(largest, key=attrgetter("seq")))

    def _add_luck(self, expected: Chances, actual: Chances) -> None:
        for color in self.luck:
            self.luck[color] += actual[color.arm] - expected[color.arm]

    def _note_swing(
        self,
        game: Game,
        event: Rolled | Moved,
        die: int,
        before: Chances,
        after: Chances,
        dice: Hand = (),
    ) -> None:
        changes = [_whole(after[c.arm] - before[c.arm]) for c in self.seats]
        if max(map(abs, changes)) >= COSTLY:
            is_roll = isinstance(event, Rolled)
            point = TurningPoint(game.version + 1, is_roll, event.color, die, changes, dice)
            self.swings.append(point)


def _whole(chance: float) -> int:
    return round(chance * CERTAIN)
