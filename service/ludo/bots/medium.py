"""Looks to the end of its hand, and counts in squares: those gained, taken and at risk."""

from typing import NamedTuple

from ludo.bots import horizon
from ludo.bots.plays import Play, plays
from ludo.engine.board import LAP, YARD
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Move
from ludo.engine.rules import Blocks, Rules

ENTERED = 14  # what being out of the yard is worth
LEAD = 0.5  # a square counts for more the further on it is, by this share at the track's end
SHELTERED = 6
EXTRA_ROLL = 5  # for each die of a roll, as are SQUARES_A_TURN, NEAR and FAR
HOME_PATH_SQUARE = 0.2  # a sheltered piece is in no hurry, and takes the small rolls later
OPEN_HOME = 60  # what the capture that opens the home path is worth
SQUARES_A_TURN = 4
RIVAL_SHARE = 0.5  # of what a rival loses, when others profit from that too
CHASE = 0.4
REACH = 12
NEAR, FAR = 0.17, 0.04  # the chance of a hit from within one roll, and from within two


class Prices(NamedTuple):
    """What pieces are worth."""

    rules: Rules
    rounds_left: int | None  # if points will decide

    def worth(self, progress: int) -> float:
        board = self.rules.board
        if self.rounds_left is not None:
            return self._in_points(progress, self.rounds_left)
        if progress == YARD:
            return 0
        if progress <= board.last_track:
            return ENTERED + progress * (1 + LEAD * progress / board.last_track)
        past = progress - board.last_track
        return self.worth(board.last_track) + SHELTERED + HOME_PATH_SQUARE * past

    def when_captured(self) -> float:
        return self.worth(self.rules.progress_when_captured)

    def _in_points(self, progress: int, rounds_left: int) -> float:
        """Its points, and a part of the bonus for getting home while there is time for that."""
        board, pace = self.rules.board, self.rules.dice_a_roll * SQUARES_A_TURN
        squares_left = pace * (rounds_left + 0.5)
        if progress == YARD:
            return -min(ENTERED, squares_left)
        if progress == LAP:
            return 0 if rounds_left else board.points(progress)
        if progress == board.home:
            return board.points(progress)
        nearness = max(1 - (board.home - progress) / min(squares_left, board.home), 0)
        return progress + board.home * nearness**2 * rounds_left / (rounds_left + 4)


def choose(match: Match) -> Move:
    rules, turn = match.rules, match.current_turn
    rivals = [
        c for c in rules.board.colors if match.is_playing(c) and c not in rules.side(turn.color)
    ]
    share = 1.0 if len(rivals) == 1 or rules.teams else RIVAL_SHARE
    prices = Prices(rules, horizon.rounds_left(match) if horizon.points_decide(match) else None)

    def score(play: Play) -> float:
        moves, after = play
        # The first partner to finish gives up the points of the pieces that it has left.
        may_cost = rules.teams and prices.rounds_left is not None
        if turn.color in after.finished and (not may_cost or turn.color in after.winners()):
            return float("inf")
        taken = sum(
            prices.worth(match.position.of(color)[piece]) - prices.when_captured()
            for move in moves
            for color, piece in move.captures
        )
        standing = _standing(prices, after, turn.color, rivals, share)
        return standing + share * taken + EXTRA_ROLL * rules.dice_a_roll * moves[-1].extra_roll

    return max(plays(match), key=score).moves[0]


def _standing(
    prices: Prices, match: Match, color: Color, rivals: list[Color], share: float
) -> float:
    """What a colour's pieces are worth, less what they may lose, plus what they may take."""
    rules, position = match.rules, match.position
    board, pieces, floor = rules.board, position.of(color), prices.when_captured()
    is_closed, for_points = not match.is_home_open(color), prices.rounds_left is not None
    to_play = [c for c in (color, *rivals) if not for_points or horizon.turns_left(match, c)]
    abroad = [
        (square, progress, rival in to_play, not match.is_home_open(rival))
        for rival in rivals
        for progress in position.of(rival)
        if (square := board.square(rival, progress)) is not None
    ]
    entries = [board.starts[c] for c in rivals if c in to_play and YARD in position.of(c)]
    opening = OPEN_HOME if is_closed and not for_points else 0
    total = -float(opening)
    for rank, progress in enumerate(sorted(pieces, reverse=True)):
        # In a quick game the hindmost pieces need not get home.
        weight = 1 if rank < rules.pieces_to_win or for_points else 0.5
        worth, square = prices.worth(progress) * weight, board.square(color, progress)
        if square is None:
            total += worth
            continue
        survival = 1 - NEAR * rules.dice_a_roll * (square in entries)
        for there, theirs, they_play, they_lap in abroad:
            if REACH < abs(square - there) < board.track_length - REACH:
                continue
            survival *= 1 - they_play * _reach(rules, theirs, square - there, they_lap)
            chance = (color in to_play) * _reach(rules, progress, there - square, is_closed)
            if chance and not rules.is_safe(there):
                total += CHASE * share * chance * (prices.worth(theirs) - floor) + chance * opening
        blocking = rules.blocks != Blocks.NONE and pieces.count(progress) > 1
        is_safe = blocking or rules.is_safe(square)
        total += worth if is_safe else worth * survival + floor * weight * (1 - survival)
    return total


def _reach(rules: Rules, progress: int, ahead: int, laps: bool) -> float:
    """The chance that a piece lands so many squares further round in its next turn or two."""
    ahead %= rules.board.track_length
    if not 0 < ahead <= REACH or (progress + ahead > rules.board.last_track and not laps):
        return 0
    return rules.dice_a_roll * (NEAR if ahead <= 6 else FAR)
