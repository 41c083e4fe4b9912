"""Each release, taken from the git history, is replaced under play by this code."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from copy import deepcopy

import pytest
from msgspec.structs import replace

from ludo.migrations import steps
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.services import Services
from tests.benchmarks.release import released_source
from tests.faults import checker
from tests.faults.clients import CLOCK
from tests.faults.probe import Probe
from tests.faults.run import Run
from tests.support.service import LUDO
from tests.support.tools import run as run_program

RELEASES = {"1.0.0": "54d2de3", "1.1.0": "e8e44ef"}


@pytest.mark.parametrize("release", RELEASES)
def test_stopping_the_old_services_and_starting_the_new_loses_and_doubles_nothing(
    own_redis, release
):
    with played_on(release, own_redis, services=2) as run:
        stop_all_and_start_one(run)
        run.restart_service(1)
        run.await_service()
        run.play(200)
        history = finish(run, release)
    assert checker.violations(history) == {}
    stopped_at, _ = history.unserved
    timeouts = [timeout for played in history.games for timeout in checker.timeouts(played)]
    assert any(due - CLOCK["seconds"] < stopped_at < fired for due, fired in timeouts)
    for promise, spoil in SPOILERS:
        spoil(spoilt := deepcopy(history))
        assert promise in checker.violations(spoilt)


@pytest.mark.parametrize("release", RELEASES)
def test_what_an_old_service_acknowledges_beside_the_new_is_neither_lost_nor_doubled(
    own_redis, release
):
    with played_on(release, own_redis, services=3) as run, ThreadPoolExecutor() as pool:
        for service in run.services[1:]:
            assert service.stop() == 0
        run.command, before = LUDO, answers_of_the_first(run)
        list(pool.map(run.restart_service, (1, 2)))
        assert answers_of_the_first(run) > before
        run.await_service(run.ports[1:])
        newcomers = run.players[-1]
        newcomers.sets_clocks = True  # so the old service sets some that the new must take over
        goal = len(run.history.sign_ins) + 40
        run.until(lambda: len(run.history.sign_ins) >= goal, "sign-ins")
        # Each answer that they get is to a write, and these come after the migration.
        answers, old = newcomers.caller.answers, run.ports[0]
        goal = answers[old] + 10
        run.until(lambda: answers[old] >= goal, "the old service to acknowledge newcomers")
        run.play(300)
        assert run.services[0].processes()
        run.restart_service(0)
        run.await_service()
        assert checker.violations(finish(run, release)) == {}


@pytest.mark.parametrize("queue", ["timers", "bot-work", "fast-bots"])
def test_a_pass_leaves_an_old_service_the_timer_of_a_game_that_it_missed(
    own_redis, intercept, queue
):
    client, key = own_redis.client, keys.shared(7, queue)
    gone, missed = (keys.new_id("game", 7) for _ in range(2))
    client.zadd(key, {gone: 1})

    def create_in_the_old_way(*_):
        client.hset(keys.shared(7, f"game:{missed}"), "format", 2)
        client.zadd(key, {missed: 1})
        return 0

    client.xadd(keys.shared(7, "feed:app"), {"2": ""})  # feeds come after games
    intercept(steps.feed, "move_feeds", create_in_the_old_way)
    with closing(Services(Settings(redis_url=own_redis.url))) as services:
        list(steps.run_the_rest(services))
    assert client.zrange(key, 0, -1) == [missed.encode()]


def test_the_checker_catches_a_new_service_that_listens_but_fires_no_clock(own_redis):
    with played_on("1.1.0", own_redis, services=1) as run:
        stop_all_and_start_one(run)
        run.await_service()  # so that a clock is running
        processes = run.services[0].processes()
        for process in processes:
            process.suspend()
        time.sleep(CLOCK["seconds"] + checker.LATEST_SECONDS + 1)  # the fault's length
        for process in processes:
            process.resume()
        assert "s late" in checker.violations(finish(run, "1.1.0"))["on_time"][0]


@contextmanager
def played_on(release, redis, services):
    with released_source(RELEASES[release]) as source:
        if source is None:
            pytest.skip("needs the git history")
        command = ("env", f"PYTHONPATH={source}", sys.executable, "-P", "-m", "ludo")

        def new_key(name):
            return run_program(*command, "apps", "create", name, "--redis-url", redis.url).split()[
                -1
            ]

        players = 3 if release == "1.0.0" else 5  # the last two play on a ladder
        with (
            Run([redis.url] * services, 1, players, command=command, new_key=new_key) as run,
            Probe([redis.port], run.history.unwritable),
        ):
            run.add_newcomers()
            run.play(200)
            if release != "1.0.0":
                run.until(run.has_rated_a_game, "a rating")
            yield run


def answers_of_the_first(run):
    return sum(player.caller.answers[run.ports[0]] for player in run.players)


def stop_all_and_start_one(run):
    for service in run.services:
        assert service.stop() == 0
    stopped_at, run.command = time.time(), LUDO
    run.restart_service(0)
    run.history.unserved = stopped_at, time.time()


def finish(run, release):
    history = run.finish()
    run.read_feed()
    for played in history.games if release == "1.0.0" else ():
        if played.stored:  # that release did not keep these times in the state
            played.stored, played.replayed = (
                replace(game, started_at=None, finished_at=None)
                for game in (played.stored, played.replayed)
            )
    return history


def first_items(history):
    return next(iter(history.feed.values()))


SPOILERS = [
    ("feed", lambda history: first_items(history).pop()),
    ("feed", lambda history: first_items(history).append(first_items(history)[-1])),
    ("sign_ins", lambda history: history.sign_ins[0].shown.clear()),
    ("sign_ins", lambda history: history.sign_ins[0].shown.update(games_played=2)),
]
