"""What a roll and its moves are worth."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ludo.bots import hard
from ludo.bots.hard import Chances
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Move, choices
from ludo.engine.rules import Opening
from ludo.game.game import Game


class Options(NamedTuple):
    """For one die. Each move is keyed by where it begins, since that is all that tells it apart."""

    after: Mapping[int | None, Chances]  # with only None if the die cannot be played
    best: Move | None

    @property
    def chances(self) -> Chances:
        return self.after[self.best and self.best.origin]

    def loss(self, mover: Color, move: Move) -> float:
        return self.chances[mover.arm] - self.after[move.origin][mover.arm]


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
    """For the die that is waiting, if the game had so many rounds."""
    assert match.round
    round_ = match.round._replace(is_last=match.round.number == rounds)
    other = match._replace(rules=replace(match.rules, rounds=rounds), round=round_)
    return options_in(other, [other])[0]


def chances_in(match: Match) -> Chances:
    """As it stands. A die that has been rolled is taken to be played best."""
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


def mean(chances: Sequence[Chances]) -> Chances:
    return [fmean(of_color) for of_color in zip(*chances, strict=True)]


def _options(mover: Color, moves: Sequence[Move], chances: Iterator[Chances]) -> Options:
    if not moves:
        return Options({None: next(chances)}, None)
    after: dict[int | None, Chances] = {move.origin: next(chances) for move in moves}
    return Options(after, max(moves, key=lambda move: after[move.origin][mover.arm]))
