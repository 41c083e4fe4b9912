"""Release 1.0.0, taken from the git history, beside this code on one Redis."""

import sys
import time

import pytest
from msgspec.structs import replace

from ludo.store import keys
from tests.benchmarks.release import released_source
from tests.faults import checker
from tests.faults.run import Run
from tests.support.client import new_app, ok
from tests.support.service import LUDO, Service
from tests.support.tools import run as run_program
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def release():
    """Its `ludo` command."""
    with released_source() as source:
        if source is None:
            pytest.skip("needs the git history")
        yield ("env", f"PYTHONPATH={source}", sys.executable, "-P", "-m", "ludo")


def test_a_rolling_upgrade_under_play_loses_and_doubles_nothing(own_redis, release):
    def new_key(name):
        return run_program(*release, "apps", "create", name, "--redis-url", own_redis.url).split()[
            -1
        ]

    with Run([own_redis.url] * 2, 1, players=3, command=release, new_key=new_key) as run:
        run.play(200)
        run.command, began_at = LUDO, time.time()
        run.restart_service(0)
        run.play(150)
        assert run.history.refusals, "the release met nothing that this code had stored"
        run.restart_service(1)
        upgraded_at = time.time()
        run.play(100)
        history = run.finish()
    # The release takes the timers of games that it cannot read, and holds each for four seconds.
    # So lateness is counted as if no timer could fire until it had gone.
    upgrading = [began_at + second for second in range(int(upgraded_at - began_at))]
    history.unwritable = {shard: [*upgrading, upgraded_at] for shard in range(keys.SHARDS)}
    for played in history.games:  # the release did not keep these times in the state
        played.stored, played.replayed = (
            replace(game, started_at=None, finished_at=None)
            for game in (played.stored, played.replayed)
        )
    assert checker.violations(history) == {}


def test_the_release_leaves_alone_the_jobs_that_it_does_not_know(own_redis, release, without_loops):
    api, key = without_loops(own_redis), new_app(own_redis.url)[1]
    player = api.sign_in(key, external_id="81")
    table = api.create(key, seats=[{"external_id": "81"}, {}])
    table.act("resign", table.tokens["yellow"])
    old = Service("--redis-url", own_redis.url)
    old.command = release
    with old:
        timers = keys.shared(keys.shard_of(table.id), keys.TIMERS)
        wait_until(
            lambda: "watchdog" not in str(own_redis.client.zrange(timers, 0, -1)),
            what="the release to drop what it finds among the timers",
        )
        assert "Traceback" not in old.output()
    with Service("--redis-url", own_redis.url):
        path = f"/v1/players/{player['id']}/results"
        [result] = wait_until(lambda: ok(api.get(path, key))["items"])
    assert result["game_id"] == table.id
