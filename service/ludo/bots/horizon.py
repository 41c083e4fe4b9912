"""How much of a game is left, for bots that must play to a limit."""

from dataclasses import replace

from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.rules import MOST_ROUNDS

# Both are rounds of one die. A round of two dice counts as two.
NEAR_ROUNDS = 32  # with more to go than this, a game is played as a race for home
FAR_ROUNDS = 128  # the most that the networks can count


def rounds_left(match: Match) -> int | None:
    """After the one in progress. None with no limit."""
    if match.round is None or not (match.rules.rounds or match.round.is_last):
        return None
    return 0 if match.round.is_last else match.rules.rounds - match.round.number


def points_decide(match: Match) -> bool:
    left = rounds_left(match)
    return left is not None and left * match.rules.dice_a_roll <= NEAR_ROUNDS


def is_in_sight(match: Match) -> bool:
    left = rounds_left(match)
    return left is not None and (left + 1) * match.rules.dice_a_roll <= FAR_ROUNDS + 1


def turns_left(match: Match, color: Color) -> int:
    """In a game with a limit. A turn that is not over counts."""
    assert match.round
    if color == match.round.seat:
        is_to_come = not match.current_turn.over
    else:
        is_to_come = not match.round.ends_before(color)
    return (rounds_left(match) or 0) + is_to_come


def with_limit_by_pace(match: Match, elapsed_ms: int, limit_ms: int) -> Match:
    """A timed match as a bot sees it: with the rounds that it will have at the pace so far."""
    assert match.round
    rounds = max(match.round.number * limit_ms // max(elapsed_ms, 1), match.round.number)
    limit = min(rounds, match.rules.rounds or MOST_ROUNDS + match.round.number)
    return match._replace(rules=replace(match.rules, rounds=limit))
