"""Many searches of one pool at once."""

from collections import Counter
from uuid import uuid4

from ludo.matchmaking import storage
from ludo.matchmaking.storage import PoolTransaction
from tests.support.client import ok
from tests.support.racing import race


def test_a_workers_searches_lose_no_races_to_each_other(api, monkeypatch):
    monkeypatch.setattr(storage, "LONGEST_TURN_WAIT_SECONDS", 60)  # however slow the machine
    pool, attempts, load = str(uuid4()), Counter(), PoolTransaction.load

    def counted(tx):
        attempts[tx] += 1
        return load(tx)

    monkeypatch.setattr(PoolTransaction, "load", counted)
    seats = race(32, lambda _: ok(api.match(seat_count=4, pool=pool)))
    assert list(Counter(seat["game"]["id"] for seat in seats).values()) == [4] * 8
    assert list(attempts.values()) == [1] * 32


def test_a_search_that_is_stuck_lets_the_next_go_ahead(api, intercept, monkeypatch):
    monkeypatch.setattr(storage, "LONGEST_TURN_WAIT_SECONDS", 0.01)
    pool, tables_for, later = str(uuid4()), PoolTransaction.tables_for, []

    def stuck(*arguments):
        tables = tables_for(*arguments)
        if not later:
            later.extend(race(1, lambda _: ok(api.match(seat_count=2, pool=pool))))
        return tables

    intercept(PoolTransaction, "tables_for", stuck)
    game = ok(api.match(seat_count=2, pool=pool))["game"]
    assert (game["id"], game["status"]) == (later[0]["game"]["id"], "active")
