"""Plays its hand in every order, and judges the ends by a network that `scripts/train` taught.

NumPy and the weights are loaded at the first decision, so a service with no hard bots pays nothing.
"""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter

from ludo.bots import horizon, medium
from ludo.bots.hard.calibrated import uncalibrated
from ludo.bots.hard.house_rules import allow_a_siege
from ludo.bots.hard.networks import network_of
from ludo.bots.plays import plays
from ludo.engine.match import Match
from ludo.engine.moves import Move

Chances = Sequence[float]  # of winning, for each of the board's colours

A_POINT = 1e-9  # so that a game that is decided is still ended with the best score


def choose(match: Match) -> Move:
    if allow_a_siege(match.rules):  # which a network would never lift, since it cannot lose
        return medium.choose(match)
    color, ways = match.current_turn.color, plays(match)
    moves, outcomes = [way.moves[0] for way in ways], [way.end for way in ways]
    if not match.rules.teams:
        for move, outcome in zip(moves, outcomes, strict=True):
            if color in outcome.finished:
                return move
    # Once the game is won, those who play on race for the next place.
    contests = [
        outcome if match.rules.teams else _without_finishers(outcome) for outcome in outcomes
    ]
    # Until a limit is near, the network for a race plays better than the one for points.
    seen = match if horizon.points_decide(match) else match._replace(round=None)
    values = [
        chance[color.arm] + A_POINT * outcome.is_decided_on_points() * outcome.score(color)
        for outcome, chance in zip(outcomes, _judged(seen, contests), strict=True)
    ]
    return moves[values.index(max(values))]


def win_chances(match: Match) -> list[float] | None:
    """The mover's, after each legal move and the best play of any dice that it leaves.

    None under rules for which they are not calibrated.
    """
    if uncalibrated(match.rules, horizon.rounds_left(match)):
        return None
    turn = match.current_turn
    outcomes = [match.move(move) for move in turn.legal_moves]
    return [chance[turn.color.arm] for chance in chances(match, outcomes)]


def chances(match: Match, outcomes: Sequence[Match]) -> list[Chances]:
    """In each outcome of the match's next steps, once any dice in hand have been played best.

    Partners each have their team's chance.
    """
    ends = [[play.end for play in plays(outcome)] for outcome in outcomes]
    distinct = list(dict.fromkeys(chain(*ends)))
    judged = dict(zip(distinct, _judged(match, distinct), strict=True))
    mover = itemgetter(match.turn.color.arm if match.turn else 0)
    return [max((judged[end] for end in its_ends), key=mover) for its_ends in ends]


def _judged(match: Match, outcomes: Sequence[Match]) -> list[Chances]:
    from ludo.bots.hard.network import network_for
    from ludo.bots.hard.view import view_of

    known, has_limit = [_result(outcome) for outcome in outcomes], horizon.is_in_sight(match)
    views = [view_of(o, has_limit) for o, result in zip(outcomes, known, strict=True) if not result]
    network = network_for(network_of(match), match.rules.board)
    estimates = iter(network.chances(match.rules, views).tolist() if views else ())
    return [result or next(estimates) for result in known]


def _result(match: Match) -> Chances | None:
    """If the game has been won. A tie is a share of a win."""
    has_first_finisher = match.finished and not match.rules.teams
    if not (winners := match.finished[:1] if has_first_finisher else match.winners()):
        return None
    share = len(match.rules.side(winners[0])) / len(winners)
    return [share * (color in winners) for color in match.rules.board.colors]


def _without_finishers(match: Match) -> Match:
    return match._replace(finished=(), resigned=match.resigned + match.finished)
