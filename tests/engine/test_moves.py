"""Single moves, swept over every colour and every spot of every board."""

from itertools import permutations, product

import pytest

from ludo.engine.color import COLORS
from ludo.engine.rules import Rules
from tests.engine.matches import match_of
from tests.engine.model import FIGURES

pytestmark = pytest.mark.parametrize(("arms", "arm"), FIGURES)
FACES = range(1, 7)


def turn_after(die, rules, color, own, rivals=None):
    rivals = rivals or {rules.board.opposite(color): []}
    return match_of(rules, **{color: own}, **rivals).roll(die).turn


def move_of(piece, turn):
    return next((move for move in turn.legal_moves if move.piece == piece), None)


def pairs(arms):
    """A mover and a rival. On the larger boards, only the last colour moves, to save time."""
    return [pair for pair in permutations(COLORS[:arms], 2) if arms in (4, pair[0].arm + 1)]


def approaches(target):
    """Each origin and die that lands on `target`."""
    return [(target - die, die) for die in FACES if die <= target] or [(-1, 6)]


def test_only_a_six_enters_and_it_goes_no_further(arms, arm):
    for color, die in product(COLORS[:arms], FACES):
        turn = turn_after(die, Rules(arms=arms, arm_length=arm), color, [])
        assert [move.path for move in turn.legal_moves] == ([(0,)] * 4 if die == 6 else [])


def test_a_last_piece_walks_the_whole_roll_or_the_turn_passes(arms, arm):
    home = FIGURES[arms, arm].home
    for color, origin, die in product(COLORS[:arms], range(home), FACES):
        turn = turn_after(die, Rules(arms=arms, arm_length=arm), color, [origin, home, home, home])
        if origin + die > home:
            assert (turn.legal_moves, turn.over, turn.passed) == ((), True, "no_legal_move")
        else:
            (move,) = turn.legal_moves
            assert move.path == tuple(origin + step for step in FACES[:die])
            assert move.extra_roll == (die == 6 and origin + die != home)


@pytest.mark.parametrize("bonus", [True, False])
def test_coming_home_earns_a_roll_by_the_bonus_or_by_a_six(arms, arm, bonus):
    rules = Rules(arms=arms, arm_length=arm, home_bonus=bonus)
    for color, (origin, die) in product(COLORS[:arms], approaches(FIGURES[arms, arm].home)):
        assert move_of(0, turn_after(die, rules, color, [origin])).extra_roll == (bonus or die == 6)


@pytest.mark.parametrize(("safe_squares", "bonus"), [(True, True), (True, False), (False, True)])
def test_landing_captures_all_rivals_there_unless_the_square_is_safe(
    arms, arm, safe_squares, bonus
):
    rules = Rules(arms=arms, arm_length=arm, safe_squares=safe_squares, capture_bonus=bonus)
    figures = FIGURES[arms, arm]
    for color, rival in pairs(arms):
        own, theirs = figures.route(color), figures.route(rival)
        for square in own.keys() & theirs.keys():
            safe = safe_squares and square in figures.starts + figures.stars
            pair = {rival: [theirs[square], -1, theirs[square]]}
            for origin, die in approaches(own[square]):
                move = move_of(0, turn_after(die, rules, color, [origin], pair))
                assert move.captures == (() if safe else ((rival, 0), (rival, 2)))
                assert move.extra_roll == (die == 6 or (bonus and not safe))


def test_rivals_are_passed_freely(arms, arm):
    rules, figures = Rules(arms=arms, arm_length=arm, safe_squares=False), FIGURES[arms, arm]
    for color, rival in pairs(arms):
        own, theirs = figures.route(color), figures.route(rival)
        for square in (own.keys() & theirs.keys()) - {figures.square(color, 0)}:
            turn = turn_after(2, rules, color, [own[square] - 1], {rival: [theirs[square]] * 2})
            assert move_of(0, turn).captures == ()


def test_nothing_is_captured_off_the_track(arms, arm):
    rules, figures = Rules(arms=arms, arm_length=arm, safe_squares=False), FIGURES[arms, arm]
    off_track = [-1, *range(figures.last_track + 1, figures.home + 1)]
    for (color, rival), hidden in product(pairs(arms), off_track):
        for target in range(figures.home + 1):
            origin, die = approaches(target)[0]
            turn = turn_after(die, rules, color, [origin], {rival: [hidden]})
            assert move_of(0, turn).captures == ()


@pytest.mark.parametrize("share", [True, False])
def test_a_piece_joins_its_own_colour_at_home_or_if_pieces_share(arms, arm, share):
    rules, home = Rules(arms=arms, arm_length=arm, own_pieces_share=share), FIGURES[arms, arm].home
    for color, target in product(COLORS[:arms], range(home + 1)):
        for origin, die in approaches(target):
            move = move_of(0, turn_after(die, rules, color, [origin, target]))
            assert (move is not None) == (share or target == home)
