"""What a roll and its moves are worth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ludo.bots import hard
from ludo.bots.hard import Chances
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Choice, Hand, Move, choices
from ludo.engine.rules import Opening
from ludo.game.dice import FACES
from ludo.game.game import Game


class Options(NamedTuple):
    """For a hand. Each move is judged with the best play of the dice that it leaves."""

    after: Mapping[Choice | None, Chances]  # with only None if nothing can be played
    best: Move | None

    @property
    def chances(self) -> Chances:
        return self.after[self.best and self.best.choice]

    def chances_after(self, move: Move) -> Chances:
        return self.after[move.choice]

    def loss(self, mover: Color, move: Move) -> float:
        return self.chances[mover.arm] - self.chances_after(move)[mover.arm]


class Throws(NamedTuple):
    """All the hands that the dice can bring."""

    options: Mapping[Hand, Options]  # by the faces that are thrown, in rising order
    expected: Chances


def throws_in(match: Match) -> Throws:
    rolled: dict[Hand, Match] = {}
    odds: dict[Hand, float] = defaultdict(float)
    for faces, outcome in _every_throw(match, ()):
        rolled.setdefault(hand := tuple(sorted(faces)), outcome)
        odds[hand] += len(FACES) ** -len(faces)
    options = options_in(match, list(rolled.values()))
    expected = mean([each.chances for each in options], list(odds.values()))
    return Throws(dict(zip(rolled, options, strict=True)), expected)


def options_in(match: Match, rolled: Sequence[Match]) -> list[Options]:
    """For each way that the match's roll may have gone. The network judges them all at once."""
    moves = [choices(each.current_turn.legal_moves) for each in rolled]
    outcomes = [
        outcome
        for each, its_moves in zip(rolled, moves, strict=True)
        for outcome in [*map(each.move, its_moves)] or [each]
    ]
    chances = iter(hard.chances(match, outcomes))
    return [_options(match.current_turn.color, its_moves, chances) for its_moves in moves]


def options_with_limit(match: Match, rounds: int) -> Options:
    """For the hand that is waiting, if the game had so many rounds."""
    assert match.round
    round_ = match.round._replace(is_last=match.round.number == rounds)
    other = match._replace(rules=replace(match.rules, rounds=rounds), round=round_)
    return options_in(other, [other])[0]


def chances_in(match: Match) -> Chances:
    """As it stands. Dice that have been rolled are taken to be played best."""
    if match.current_turn.is_filling and not match.winners():
        return throws_in(match).expected
    return options_in(match, [match])[0].chances


def chances_at_start(game: Game) -> Chances:
    """Before any die is thrown, even for who begins."""
    match = game.match
    if match.winners():  # the others never came
        return hard.chances(match, [match])[0]
    playing = [color for color in game.colors if match.is_playing(color)]
    has_roll_off = match.rules.opening is Opening.ROLL_OFF and not game.skips_opening
    return mean(
        [chances_in(match.start_turn(c)) for c in (playing if has_roll_off else playing[:1])]
    )


def mean(chances: Sequence[Chances], weights: Sequence[float] | None = None) -> Chances:
    return [fmean(of_color, weights) for of_color in zip(*chances, strict=True)]


def _every_throw(match: Match, faces: Hand) -> Iterator[tuple[Hand, Match]]:
    for face in FACES:
        if (rolled := match.roll(face)).current_turn.is_filling:
            yield from _every_throw(rolled, (*faces, face))
        else:
            yield (*faces, face), rolled


def _options(mover: Color, moves: Sequence[Move], chances: Iterator[Chances]) -> Options:
    if not moves:
        return Options({None: next(chances)}, None)
    after: dict[Choice | None, Chances] = {move.choice: next(chances) for move in moves}
    return Options(after, max(moves, key=lambda move: after[move.choice][mover.arm]))
