"""Equals are rated by the mean over their orders, without trying them all."""

from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from ludo.engine.color import COLORS
from ludo.engine.rules import Rules
from ludo.game.results import Outcome, SeatResult
from ludo.results import ratings
from ludo.results.ratings import MODEL, POINTS_A_MU, Rating


def some_ratings(count):
    """Their standard deviation is 200 points."""
    random = Random(count)
    return {c: Rating(random.gauss(25, 5), random.uniform(3, MODEL.sigma)) for c in COLORS[:count]}


def rated(ranks, before):
    """Nobody has lost, so no change is capped."""
    results = {c: SeatResult(Outcome.TIED, r, r) for c, r in zip(before, ranks, strict=True)}
    return ratings.after_game(Rules(arms=6), results, before)


def mean_over_all_orders(ranks, before):
    rank_of, outcomes = dict(zip(before, ranks, strict=True)), []
    for order in permutations(before):
        if [rank_of[color] for color in order] == sorted(ranks):
            teams = MODEL.rate([[MODEL.rating(before[c].mu, before[c].sigma)] for c in order])
            outcomes.append({color: new.mu for color, (new,) in zip(order, teams, strict=True)})
    return {color: fmean(outcome[color] for outcome in outcomes) for color in before}


@pytest.mark.parametrize(
    ("ranks", "calls", "points_off"),
    [
        ([1, 2, 2, 2], 6, 1e-6),
        ([1, 1, 1, 1], 24, 1e-6),
        ([2, 2, 1, 2, 2], 24, 1e-6),
        ([1, 2, 2, 2, 2, 2], 20, 1e-6),
        ([1, 1, 1, 1, 1, 6], 20, 1e-6),
        ([1, 1, 3, 3, 3, 3], 48, 1e-6),
        ([1, 1, 1, 1, 1, 1], 12, 4),
    ],
    ids=str,
)
def test_a_few_orders_give_the_mean_of_all(intercept, ranks, calls, points_off):
    before, rate, made = some_ratings(len(ranks)), ratings._rated_in_order, []
    intercept(ratings, "_rated_in_order", lambda *given: made.append(given) or rate(*given))
    after, exact = rated(ranks, before), mean_over_all_orders(ranks, before)
    assert len(made) == calls
    assert max(abs(after[color].mu - exact[color]) for color in before) * POINTS_A_MU < points_off


def test_six_who_tie_are_rated_alike_whatever_their_colours():
    before = some_ratings(6)
    swapped = dict(zip(COLORS, Random(0).sample([*before.values()], 6), strict=True))
    assert set(rated([1] * 6, before).values()) == set(rated([1] * 6, swapped).values())
    assert {each.shown for each in rated([1] * 6, dict.fromkeys(COLORS, Rating())).values()} == {
        1000
    }
