"""Resigning, winners and places."""

from itertools import permutations

import pytest

from ludo.engine.color import COLORS
from ludo.engine.rules import Rules
from tests.engine.matches import handed_on, match_of

RED, GREEN, YELLOW, BLUE = COLORS[:4]


@pytest.mark.parametrize(("arms", "seats"), [(4, 2), (4, 3), (4, 4), (5, 5), (6, 3), (6, 6)])
def test_resigners_take_places_from_the_last_and_the_survivor_wins(arms, seats):
    for *leavers, survivor in permutations(COLORS[:arms], seats):
        match = match_of(Rules(arms=arms), **{color: [1] for color in (survivor, *leavers)})
        places = {}
        for color in leavers:
            assert (match.winners(), match.places()) == ((), places)
            match = match.resign(color)
            places[color] = seats - len(places)
            assert match.position.of(color) == (-1, -1, -1, -1)
        assert (match.winners(), match.places()) == ((survivor,), places | {survivor: 1})


@pytest.mark.parametrize(
    ("leavers", "places"),
    [([], {RED: 1}), ([BLUE], {RED: 1, BLUE: 3})],
)
def test_those_still_playing_when_a_seat_finishes_get_no_place(leavers, places):
    match = match_of(Rules(), red=[56, 56, 56, 55], green=[], blue=[])
    for color in leavers:
        match = match.resign(color)
    match = match.roll(1)
    match = match.move(*match.turn.legal_moves)
    assert (match.winners(), match.places()) == ((RED,), places)


def test_resigning_with_a_die_to_play_hands_on_a_fresh_turn():
    match = match_of(Rules(), red=[1], green=[], blue=[]).roll(6).resign(GREEN).resign(RED)
    turn = handed_on(match).turn
    assert (turn.color, turn.sixes, turn.hand, turn.legal_moves) == (BLUE, 0, (), ())


def test_resigning_out_of_turn_leaves_the_turn_as_it_is():
    match = match_of(Rules(), red=[1], green=[9], yellow=[]).roll(6)
    assert match.resign(GREEN).turn == match.turn


def test_a_capture_on_offer_goes_when_its_victim_resigns():
    match = match_of(Rules(), red=[17], green=[7], yellow=[]).roll(3)
    (before,), (after,) = match.turn.legal_moves, match.resign(GREEN).turn.legal_moves
    assert (before.captures, before.extra_roll) == (((GREEN, 0),), True)
    assert after == before._replace(captures=(), extra_roll=False)
