"""Looks one move ahead, and counts in squares: those gained, those taken and those at risk."""

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Move, choices, position_after
from ludo.engine.position import Position
from ludo.engine.rules import Blocks, Rules

ENTERED = 14  # what being out of the yard is worth
LEAD = 0.5  # a square counts for more the further on it is, by this share at the track's end
SHELTERED = 6
EXTRA_ROLL = 5
HOME_PATH_SQUARE = 0.2  # a sheltered piece is in no hurry, and takes the small rolls later
RIVAL_SHARE = 0.5  # of what a rival loses, when others profit from that too
CHASE = 0.4
REACH = 12
NEAR, FAR = 0.17, 0.04  # the chance of a hit from within one roll, and from within two


def choose(match: Match) -> Move:
    rules, turn = match.rules, match.current_turn
    rivals = [c for c in Color if match.is_playing(c) and c not in rules.side(turn.color)]
    share = 1.0 if len(rivals) == 1 or rules.teams else RIVAL_SHARE

    def score(move: Move) -> float:
        after = position_after(match.position, turn.color, move)
        if after.of(turn.color).count(rules.board.home) >= rules.pieces_to_win:
            return float("inf")
        taken = sum(_worth(rules, match.position.of(c)[piece]) for c, piece in move.captures)
        standing = _standing(rules, after, turn.color, rivals, share)
        return standing + share * taken + EXTRA_ROLL * move.extra_roll

    return max(choices(turn.legal_moves), key=score)


def _worth(rules: Rules, progress: int) -> float:
    last = rules.board.last_track
    if progress == YARD:
        return 0
    if progress <= last:
        return ENTERED + progress * (1 + LEAD * progress / last)
    return _worth(rules, last) + SHELTERED + HOME_PATH_SQUARE * (progress - last)


def _standing(
    rules: Rules, position: Position, color: Color, rivals: list[Color], share: float
) -> float:
    """What a colour's pieces are worth, less what they may lose, plus what they may take."""
    board, pieces = rules.board, position.of(color)
    abroad = [
        (square, progress)
        for rival in rivals
        for progress in position.of(rival)
        if (square := board.square(rival, progress)) is not None
    ]
    entries = [board.starts[rival] for rival in rivals if YARD in position.of(rival)]
    total = 0.0
    for rank, progress in enumerate(sorted(pieces, reverse=True)):
        # In a quick game the hindmost pieces need not get home.
        worth = _worth(rules, progress) * (1 if rank < rules.pieces_to_win else 0.5)
        square = board.square(color, progress)
        if square is None:
            total += worth
            continue
        survival = 1 - NEAR * (square in entries)
        for there, theirs in abroad:
            if REACH < abs(square - there) < board.track_length - REACH:
                continue
            survival *= 1 - _reach(rules, theirs, square - there)
            if (chance := _reach(rules, progress, there - square)) and not rules.is_safe(there):
                total += CHASE * share * chance * _worth(rules, theirs)
        blocking = rules.blocks != Blocks.NONE and pieces.count(progress) > 1
        total += worth if blocking or rules.is_safe(square) else worth * survival
    return total


def _reach(rules: Rules, progress: int, ahead: int) -> float:
    """The chance that a piece lands so many squares further round in its next turn or two."""
    ahead %= rules.board.track_length
    if not 0 < ahead <= REACH or progress + ahead > rules.board.last_track:
        return 0
    return NEAR if ahead <= 6 else FAR
