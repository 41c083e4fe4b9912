"""On a small phone, nothing that a player needs is shrunk, covered or pushed off the screen."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE, PHONE_ON_ITS_SIDE


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("phone", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_the_board_and_roll_stay_large_and_uncovered(visit, live, phone):
    test = {"dice": [1, 1]}  # after a 6 there would be a move to make, and no button to roll
    table = live.create(seats=[{"name": "W" * 64}, {}], clock={"seconds": 86_000}, test=test)
    both = visit(**phone).sit(table, "red", "yellow")
    page, screen = both.page, phone["viewport"]

    def box(selector):
        return page.locator(selector).bounding_box()

    assert box(".board")["width"] >= 340
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    for part in (".board", "#roll"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("h1").evaluate("h1 => h1.scrollWidth <= h1.clientWidth")
    assert not overlap(box("h1 .turn"), box(".status .clock"))

    both.click("API calls")
    expect(both.button("Close")).to_be_in_viewport()
    assert not overlap(box("#calls"), box("#roll"))
    both.click("Close")
    both.sees_no("#calls")

    both.stop_streams().page.reload()
    both.sees("#connection", "Offline")
    table.roll()
    both.click("Roll")
    both.sees("#notice", "too late")
    page.evaluate("scrollTo(0, 0)")
    for part in (".board", "#roll"):
        assert not overlap(box(".notices"), box(part))
