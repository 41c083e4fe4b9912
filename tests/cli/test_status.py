import json

import pytest
from click.testing import CliRunner

from ludo.apps import usecases as apps
from ludo.cli import main
from ludo.store.commit import Commit
from ludo.store.queues import Job
from tests.support.client import ok
from tests.support.records import OPEN


@pytest.fixture
def status(own_redis):
    def run(*flags):
        arguments = ["status", *flags, "--redis-url", own_redis.url]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def test_it_shows_memory_overdue_jobs_and_each_app(status, without_loops, own_redis):
    api = without_loops(own_redis)
    services, (busy, key) = api.services, apps.create(api.services, "Zoë's bot")
    apps.revoke(services, (quiet := apps.create(services, "quiet")[0]).id)
    ok(api.post("/v1/webhooks", {"url": "https://app.example/"}, key), 201)
    table = api.create(key, seats=[{"external_id": "81"}, OPEN])
    now = services.database.now()
    for shard, late_seconds in ((1, 90), (40, 600), (41, -600)):
        services.queues.bots.add(commit := Commit(), Job(shard, "job"), now - late_seconds * 1000)
        commit.send(services.database)
    own_redis.client.config_set("maxmemory", 2**30)

    shown = json.loads(status("--json"))
    assert {(each["max_memory"], each["is_nearly_full"]) for each in shown["redis"]} == {
        (2**30, False)
    }
    assert all(each["used_memory"] > 500_000 for each in shown["redis"])
    late = shown["overdue_jobs"]
    assert (late["timers"], late["bots"]["count"]) == ({"count": 0, "longest_seconds": 0}, 2)
    assert late["bots"]["longest_seconds"] >= 600
    none = {"waiting": 0, "active": 0, "finished": 0, "aborted": 0}
    assert [tuple(app.values()) for app in shown["apps"]] == [
        (busy.id, "Zoë's bot", "active", none | {"waiting": 1}, 1, table.game["version"]),
        (quiet.id, "quiet", "revoked", none, 0, 0),
    ]
    lines = [" ".join(line.split()) for line in status().splitlines()]
    assert lines[0].endswith("of 1,024.0 MiB (0%)")
    assert any(line.startswith("bots: 2, the oldest by 6") for line in lines)
    assert lines[-2:] == ["active 1 0 0 0 1 1 Zoë's bot", "revoked 0 0 0 0 0 0 quiet"]


def test_it_works_on_a_full_redis_and_says_so(status, without_loops, own_redis):
    apps.create(without_loops(own_redis).services, "parlour")
    assert "with no limit" in status()
    own_redis.client.config_set("maxmemory", 1000)
    assert "new games and players are refused" in status()
