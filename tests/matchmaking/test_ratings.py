"""Matching on a ladder: by rating, away from the last opponent, and with a fair start."""

import pytest

from tests.support.client import kinds
from tests.support.parlour import RANKED, Parlour, mover, seed_matchmaking
from tests.support.verifying import verify


def test_a_search_holds_out_for_a_close_rating_and_then_takes_anyone(parlour):
    high, low, near, far = parlour.rated(high=1800, low=1000, near=1790, far=2500)
    tables = [mover(parlour, player) for player in (high, low, far)]
    assert len({table.id for table in tables}) == 3
    assert mover(parlour, near).id == tables[0].id
    parlour.api.wait(19.9)
    assert mover(parlour, low).id == tables[1].id
    parlour.api.wait(0.1)
    assert mover(parlour, low).id == tables[2].id


@pytest.mark.parametrize(
    ("queue", "seconds"),
    [({"rating_wait_seconds": 4}, 4), ({"bots_after_seconds": 10}, 5), ({}, 20)],
    ids=str,
)
def test_the_queue_says_how_long_that_is(parlour, queue, seconds):
    parlour.set(queues={"ranked": RANKED | queue})
    high, low = parlour.rated(high=2000, low=1000)
    mover(parlour, high), mover(parlour, low)
    parlour.api.wait(seconds - 0.1)
    assert mover(parlour, low).game["status"] == "waiting"
    parlour.api.wait(0.1)
    assert kinds(mover(parlour, low).game) == ["human", "human"]


@pytest.mark.parametrize(("rating", "nearest"), [(-400, 0), (2100, 11), (2110, 11), (9000, 29)])
def test_any_other_search_takes_the_nearest_of_many_tables(parlour, rating, nearest):
    waiting = parlour.rated(**{str(n): 200 * n - 150 for n in range(30)})
    tables = [mover(parlour, player) for player in waiting]
    assert parlour.match(*parlour.rated(new=rating)).id == tables[nearest].id


def test_a_table_that_was_moved_from_is_used_again(parlour):
    high, low, later = parlour.rated(high=2000, low=1000, later=1500)
    mover(parlour, high)
    left = mover(parlour, low)
    parlour.api.wait(20)
    assert mover(parlour, low).id != left.id == mover(parlour, later).id


@pytest.mark.parametrize("may_move", [False, True])
def test_the_last_opponent_is_avoided_while_someone_else_waits(parlour, may_move):
    a, b, c = parlour.players(*"abc")
    parlour.beat(a, b)
    for player, rating in ((a, 1000), (b, 1000), (c, 2000)):
        parlour.rate(player, rating)
    last, other = mover(parlour, a), mover(parlour, c)
    first = parlour.api.seek(b["token"], queue="ranked", may_move=may_move)
    assert first.id != last.id
    parlour.api.wait(20)
    assert parlour.match(b).id == other.id


def test_the_last_opponent_is_met_again_if_nobody_else_waits(parlour):
    a, b = parlour.players(*"ab")
    parlour.beat(a, b)
    assert parlour.match(a, b).game["status"] == "active"


def test_the_first_to_search_begins_about_half(stopped, monkeypatch):
    seed_matchmaking(monkeypatch)
    parlour, began = Parlour(stopped, stopped.redis.url), []
    a, b = parlour.players(*"ab")
    for _ in range(60):
        table = parlour.match(a, b)
        began += [table.game["turn"]["color"] in table.fetch(a["token"])["my_colors"]]
        table.act("resign")
    assert 3 <= sum(began[:12]) <= 9
    assert 22 <= sum(began) <= 38
    assert verify(table.record())[0] == 0


def test_off_a_ladder_and_at_the_keys_table_the_first_seat_begins(parlour):
    tables = [parlour.api.seek(parlour.key), parlour.seat(*parlour.players(*"ab"))]
    assert [table.game["rules"]["opening"] for table in tables] == ["first_seat"] * 2
