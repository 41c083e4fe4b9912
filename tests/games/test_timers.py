from itertools import pairwise

import pytest

from ludo.games import timers
from ludo.server import loops
from ludo.store import codec, keys
from ludo.store.queues import LEASE_MS, SET_ASIDE_MS, Job
from ludo.store.transaction import Transaction
from tests.support.client import Api, refused, types
from tests.support.games import BOT, await_end, backdate, duel, ms, through, timeouts, timer_of
from tests.support.service import Service
from tests.support.stored import game_key
from tests.support.waiting import wait_until

MINUTE = {"seconds": 60}


@pytest.fixture
def idle(own_redis, without_loops):
    """No timer fires on its Redis until the test starts a worker."""
    return without_loops(own_redis)


@pytest.mark.slow
def test_a_dead_processs_deadline_and_lease_both_fire_once_and_never_early(own_redis, idle):
    arguments = ("--redis-url", own_redis.url)
    leased = duel(idle, clock=MINUTE)
    backdate(idle, leased, 60)
    [lease] = idle.services.queues.timers.lease({keys.shard_of(leased.id): 1}).values()
    assert [job.name for job in lease.jobs] == [leased.id]
    lapses_at = timer_of(own_redis, leased)
    assert lease.now < lapses_at <= lease.now + 5000

    with Service(*arguments) as survivor, Service(*arguments) as doomed:
        table = duel(Api(doomed.url), clock={"seconds": 2, "max_timeouts": 1})
        doomed.kill()
        deadline, version = ms(table.game["turn"]["deadline"]), table.game["version"]
        log = await_end(through(Api(survivor.url), table))[version:]
        assert types(log) == ["timed_out", "seat_resigned", "game_finished"]
        assert ms(log[0]["at"]) >= deadline
        assert timer_of(own_redis, table) is None

        (timeout,) = wait_until(lambda: timeouts(leased))
        assert ms(timeout["at"]) >= lapses_at


def test_a_roll_that_finds_its_own_turn_overdue_is_refused_and_the_timeout_stands(idle):
    table = duel(idle, clock=MINUTE)
    version = table.game["version"]
    backdate(idle, table, 60)
    problem = refused(table.send("roll"), "version_conflict")
    game = table.fetch()
    assert (problem["version"], game["turn"]["color"]) == (game["version"], "yellow")
    assert [(event["seq"], event["color"]) for event in timeouts(table)] == [(version + 1, "red")]


def test_a_late_roll_is_refused_even_if_the_timer_beats_it_to_the_timeout(
    idle, monkeypatch, intercept
):
    table, commit = duel(idle, clock=MINUTE), Transaction.commit
    backdate(idle, table, 60)

    def beaten(tx, *receipt):
        monkeypatch.undo()
        job = Job(keys.shard_of(table.id), table.id)
        timers.attend(idle.services, idle.services.queues.timers, job)
        commit(tx, *receipt)

    intercept(Transaction, "commit", beaten)
    assert "Time ran out" in refused(table.send("roll", table.host), "version_conflict")["detail"]
    assert types(table.events())[-1] == "turn_started"


def test_the_next_seats_roll_settles_an_overdue_turn_and_goes_ahead(idle):
    table = duel(idle, clock=MINUTE)
    backdate(idle, table, 60)
    rolled, *_ = table.roll(table.tokens["yellow"])
    assert (rolled["type"], rolled["color"]) == ("rolled", "yellow")
    assert [event["color"] for event in timeouts(table)] == ["red"]


def test_after_an_outage_a_game_takes_one_timeout_and_the_next_seat_has_its_whole_time(idle):
    table = duel(idle, clock=MINUTE)
    backdate(idle, table, 3600)
    loops.start_work(idle.services)
    (timeout,) = wait_until(lambda: timeouts(table))
    turn = table.fetch()["turn"]
    assert (turn["color"], ms(turn["deadline"])) == ("yellow", ms(timeout["at"]) + 60_000)


def test_games_that_cannot_be_read_do_not_stop_the_other_timers(own_redis, idle):
    redis = own_redis.client
    garbled, wrong_type, newer, gone, *sound = tables = [duel(idle, clock=MINUTE) for _ in range(9)]
    for place, table in enumerate(tables):
        backdate(idle, table, 100 - place)  # so the damaged ones are first in line
    redis.hset(game_key(garbled.id), "state", b"\xc1")
    redis.set(game_key(wrong_type.id), "text")
    redis.hset(game_key(newer.id), "format", codec.FORMAT + 1)
    redis.delete(game_key(gone.id))
    stored, began = redis.dump(game_key(newer.id)), idle.services.database.now()

    loops.start_work(idle.services)
    wait_until(lambda: all(map(timeouts, sound)), what="the sound games to time out")
    for table in (garbled, wrong_type):
        wait_until(lambda table=table: timer_of(own_redis, table) >= began + SET_ASIDE_MS)
    wait_until(lambda: timer_of(own_redis, gone) is None)
    assert began < timer_of(own_redis, newer) <= idle.services.database.now() + LEASE_MS
    assert redis.dump(game_key(newer.id)) == stored


def test_a_game_of_bots_alone_finishes_by_itself(two_services):
    table = two_services[0].create(seats=[BOT, BOT | {"level": "easy"}] * 2, test={"seed": "bots"})
    assert table.game["status"] == "active"
    assert await_end(table)[-1]["type"] == "game_finished"


def test_paced_bots_never_play_early(two_services):
    test = {"seed": "paced", "position": {"red": [40], "yellow": [40]}}
    table = two_services[0].create(
        rules={"pieces": 1}, seats=[BOT, BOT], bot_delay_ms=40, test=test
    )
    log = await_end(table)
    gaps = [
        ms(event["at"]) - ms(before["at"])
        for before, event in pairwise(log)
        if event["type"] in ("rolled", "moved")
    ]
    assert len(gaps) >= 10
    assert min(gaps) >= 40


def test_bots_that_people_wait_for_do_not_queue_behind_bots_alone(idle, monkeypatch):
    monkeypatch.setattr(idle.services.queues.bots, "lease", lambda _: {})  # as if swamped
    alone = [idle.create(seats=[BOT] * 4, bot_delay_ms=delay) for delay in (0, 1)]
    waited_for = idle.create(seats=[BOT, {}], bot_delay_ms=100)
    loops.start_work(idle.services)
    wait_until(lambda: waited_for.fetch()["version"] > waited_for.game["version"])
    assert all(table.fetch()["version"] == table.game["version"] for table in alone)
