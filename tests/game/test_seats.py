from itertools import product

import pytest

from ludo.engine.color import COLORS, Color
from ludo.engine.rules import Rules
from ludo.errors import Invalid
from ludo.game.seats import SeatRequest, arrange


def colors_given(choices, arms=4):
    """The colour of each seat as listed, and the colours in play order."""
    seats = arrange(Rules(arms=arms), [SeatRequest(color) for color in choices])
    as_listed = sorted(seats, key=lambda seat: seat.person)
    return [seat.color for seat in as_listed], [seat.color for seat in seats]


@pytest.mark.parametrize(
    ("chosen", "given"),
    [
        ("? ?", "red yellow"),
        ("green ?", "green blue"),
        ("? red", "yellow red"),
        ("? green", "blue green"),
        ("red green", "red green"),
        ("? ? ?", "red green yellow"),
        ("blue ? ?", "blue red green"),
        ("? red ?", "green red yellow"),
        ("? ? green", "red yellow green"),
        ("? blue ?", "red blue green"),
        ("? ? ? ?", "red green yellow blue"),
        ("yellow ? blue ?", "yellow red blue green"),
    ],
)
def test_seats_that_choose_no_colour_are_given_one(chosen, given):
    choices = [None if word == "?" else Color(word) for word in chosen.split()]
    assert colors_given(choices)[0] == given.split()


@pytest.mark.parametrize(
    ("arms", "chosen", "given"),
    [
        (6, "? ?", "red blue"),
        (6, "? green", "purple green"),
        (6, "orange ?", "orange yellow"),
        (6, "? ? ?", "red yellow purple"),
        (6, "? blue ?", "green blue orange"),
        (6, "? green ?", "orange green blue"),
        (6, "? ? red", "yellow purple red"),
        (6, "purple ? yellow", "purple red yellow"),
        (6, "red green ?", "red green yellow"),
        (6, "? ? ? ?", "red green yellow blue"),
        (6, "? ? ? ? ?", "red green yellow blue purple"),
        (6, "purple ? ? ? ? ?", "purple orange red green yellow blue"),
        (5, "? ?", "red green"),
        (5, "purple ? ?", "purple red green"),
        (5, "? ? ? ? ?", "red green yellow blue purple"),
    ],
)
def test_seats_are_spread_evenly_where_the_arms_allow_it(arms, chosen, given):
    choices = [None if word == "?" else Color(word) for word in chosen.split()]
    assert colors_given(choices, arms)[0] == given.split()


@pytest.mark.parametrize(
    ("arms", "count"), [(arms, count) for arms in (4, 5, 6) for count in range(2, arms + 1)]
)
def test_choices_are_kept_and_play_goes_clockwise_from_the_first_seat(arms, count):
    for choices in product([None, *COLORS[:arms]], repeat=count):
        if any(choices.count(color) > 1 for color in COLORS):
            continue
        given, play_order = colors_given(choices, arms)
        assert all(choice in (None, color) for choice, color in zip(choices, given, strict=True))
        ring = ["red", "green", "yellow", "blue", "purple", "orange"][:arms] * 2
        assert len(play_order) == count
        assert play_order == [c for c in ring[ring.index(given[0]) :][:arms] if c in given]


def test_the_second_of_two_seats_of_one_colour_is_refused():
    twin = SeatRequest(Color.BLUE)
    with pytest.raises(Invalid) as refusal:
        arrange(Rules(), [twin, SeatRequest(), twin])
    assert [flaw.pointer for flaw in refusal.value.flaws] == ["#/seats/2/color"]
