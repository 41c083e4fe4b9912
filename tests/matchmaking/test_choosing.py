from itertools import permutations

import pytest

from ludo.games.storage.pools import Table
from ludo.matchmaking.choosing import Seeker, choose_table


def table(name, free, *, party=None, staying=0, since=0, rating=None):
    return Table(name, free, party or free, 4 - free, staying, since, rating)


def choice(tables, seeker, now=0, avoided=()):
    """Which must not depend on the order in which they were read."""
    [chosen] = {choose_table(order, seeker, now, avoided) for order in permutations(tables)}
    return chosen and chosen.game_id


TABLES = [
    table("empty", 4, since=1),
    table("two apart", 2, party=1, since=2),
    table("two opposite", 2, since=3),
    table("older single", 1, since=4),
    table("newer single", 1, since=5),
]
HOLDER = Seeker(since=0, may_move=True, rating=1000, holds_out_ms=20_000)


@pytest.mark.parametrize(
    ("size", "chosen"), [(1, "older single"), (2, "two opposite"), (3, "empty")]
)
def test_the_fullest_table_with_room_is_chosen_and_then_the_oldest(size, chosen):
    assert choice(TABLES, Seeker(9, size)) == chosen


def test_no_table_is_chosen_if_none_has_room():
    assert choice([], Seeker(9)) is None
    assert choice(TABLES[1:], Seeker(9, 3)) is None
    assert choice(TABLES[1:2], Seeker(9, 2)) is None


def test_a_search_that_stays_takes_the_nearest_rating_however_far_or_empty():
    tables = [table("full", 1, rating=2000), table("near", 3, rating=1900), table("empty", 4)]
    assert choice(tables, HOLDER._replace(may_move=False)) == "near"


@pytest.mark.parametrize(("now", "most"), [(0, 50), (10_000, 225), (19_999, 399)])
def test_the_gap_that_a_search_accepts_grows(now, most):
    for sign in (1, -1):
        assert choice([table("a", 1, since=now, rating=1000 + sign * most)], HOLDER, now) == "a"
        far = table("a", 1, since=now, rating=1000 + sign * (most + 1))
        assert choice([far], HOLDER, now) is None


def test_whoever_has_waited_out_takes_anyone_and_is_taken_first():
    assert choice([table("far", 1, since=20_000, rating=3000)], HOLDER, 20_000) == "far"
    tables = [table("overdue", 3, rating=3000), table("close", 1, since=19_000, rating=1000)]
    assert choice(tables, HOLDER._replace(since=20_000), 20_000) == "overdue"


@pytest.mark.parametrize(
    ("own", "other", "moves"),
    [
        (table("own", 3), table("other", 3), True),
        (table("own", 2), table("other", 2), True),
        (table("own", 2), table("other", 3), False),
        (table("own", 1), table("other", 2), False),
        (table("own", 1), table("other", 2, staying=2), True),
        (table("own", 2, staying=1), table("other", 2), False),
        (table("own", 1, staying=2), table("other", 1), True),
        (table("own", 3), table("other", 4), False),
    ],
)
def test_a_search_moves_only_to_a_better_table(own, other, moves):
    seeker = Seeker(0, may_move=True, table=own)
    assert choice([own._replace(), other], seeker) == ("other" if moves else None)


def test_an_avoided_table_is_taken_only_if_nobody_else_waits():
    last, far = table("last", 1, rating=1000), table("far", 1, rating=1500)
    assert choice([last], HOLDER, avoided={"last"}) == "last"
    assert choice([last, far], HOLDER, avoided={"last"}) is None
    assert choice([last, far], HOLDER, 20_000, avoided={"last"}) == "far"
    assert choice([last, far], HOLDER._replace(may_move=False), avoided={"last"}) == "far"
