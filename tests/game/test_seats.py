from itertools import product

import pytest

from ludo.engine.color import COLORS, Color
from ludo.errors import Invalid
from ludo.game.seats import SeatRequest, arrange


def colors_given(choices):
    """The colour of each seat as listed, and the colours in play order."""
    seats = arrange([SeatRequest(color) for color in choices])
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


@pytest.mark.parametrize("count", [2, 3, 4])
def test_choices_are_kept_and_play_goes_clockwise_from_the_first_seat(count):
    for choices in product([None, *COLORS], repeat=count):
        if any(choices.count(color) > 1 for color in COLORS):
            continue
        given, play_order = colors_given(choices)
        assert all(choice in (None, color) for choice, color in zip(choices, given, strict=True))
        ring = ["red", "green", "yellow", "blue"] * 2
        assert play_order == [color for color in ring[ring.index(given[0]) :][:4] if color in given]


def test_the_second_of_two_seats_of_one_colour_is_refused():
    twin = SeatRequest(Color.BLUE)
    with pytest.raises(Invalid) as refusal:
        arrange([twin, SeatRequest(), twin])
    assert [flaw.pointer for flaw in refusal.value.flaws] == ["#/seats/2/color"]
