"""A commit is whole or nothing, whatever Redis refuses."""

import re
from itertools import takewhile

import pytest

from ludo.game.game import MAX_EVENTS
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.commit import MOST_LOOSE_ARGUMENTS, Commit, _warn_once
from ludo.store.errors import Unavailable
from tests.benchmarks.import_bodies import LONGEST_ACTION, long_game
from tests.support.client import new_app, ok, refused, types
from tests.support.redis_groups import ask
from tests.support.redis_server import RedisServer, free_port
from tests.support.stored import game_key

WRITES = ("hset", "rpush", "zadd", "zrem", "xadd", "pexpire", "hkeys", "hincrby", "set")


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
def api(redis, without_loops):
    return without_loops(
        redis, webhook_allow=Settings.load({"LUDO_WEBHOOK_ALLOW": "127.0.0.1"}).webhook_allow
    )


def busy_table(api, redis):
    """Its next roll writes to every kind of key."""
    _, key = new_app(redis.url)
    ok(api.post("/v1/webhooks", {"url": f"http://127.0.0.1:{free_port()}"}, key), 201)
    seats = [{"external_id": "81"}, {"external_id": "82"}]
    return api.create(key, seats=seats, clock={"seconds": 600}, test={"dice": [1] * 9})


def contents(redis):
    return {key: redis.client.dump(key) for key in redis.client.scan_iter()}


def allow(redis, *rules):
    redis.client.execute_command("ACL", "SETUSER", "default", *rules)


def test_a_refused_command_leaves_nothing_written_and_the_retry_has_one_effect(api, redis):
    table = busy_table(api, redis)
    before = contents(redis)
    for command in WRITES:
        allow(redis, "+@all", f"-{command}")
        assert (
            "nothing has changed" in refused(table.send("roll", key="k"), "unavailable")["detail"]
        )
        assert contents(redis) == before, command
    allow(redis, "+@all")
    assert table.roll(key="k") == table.events()[3:]


def test_a_key_of_the_wrong_type_leaves_nothing_written(api, redis):
    table = busy_table(api, redis)
    redis.client.set(*redis.client.keys("*:items:*"), "text")
    before = contents(redis)
    refused(table.send("roll", key="k"), "internal_error")
    assert contents(redis) == before


def test_a_refused_publish_is_logged_and_fails_nothing(api, redis, caplog):
    table = busy_table(api, redis)
    allow(redis, "resetchannels", "-@dangerous")
    _warn_once.cache_clear()
    assert len({str(table.roll(table.tokens["red"], key="k")) for _ in range(3)}) == 1
    assert types(table.events()).count("rolled") == 1
    assert caplog.text.count("SPUBLISH") == 1


@pytest.mark.parametrize("rules", [("+@all",), ("-info",)])
def test_maxmemory_holds_even_where_info_is_denied(api, redis, rules):
    table, metadata = api.create(), dict.fromkeys("abcdefghijklmnopqrst", "x" * 500)
    limit = redis.client.info("memory")["used_memory"] + 1_000_000
    redis.client.config_set("maxmemory", limit)
    allow(redis, *rules)
    replies = [api.post("/v1/games", {"metadata": metadata}) for _ in range(100)]
    assert "no room" in refused(replies[-1], "unavailable")["detail"]
    allow(redis, "+@all")
    assert redis.client.info("memory")["used_memory"] < limit + 200_000
    redis.client.config_set("maxmemory", 1)
    refused(table.send("roll"), "unavailable")
    assert table.fetch()["version"] == table.game["version"]
    assert api.request("DELETE", table.path, table.host).status_code == 204
    assert not redis.client.exists(game_key(table.id))


def test_room_is_kept_for_games_in_play_with_no_info_inside_a_script(api, redis):
    table = api.create()
    redis.client.set("ballast", bytes(20_000_000))
    redis.client.connection_pool.disconnect()
    redis.client.config_set("maxmemory", int(redis.client.info("memory")["used_memory"] / 0.95))
    with redis.client.monitor() as monitor:
        assert "no room" in refused(api.post("/v1/games"), "unavailable")["detail"]
        assert table.roll()
        redis.client.echo("done")
        seen = takewhile(lambda c: c["command"] != "ECHO done", iter(monitor.next_command, None))
        in_scripts = {c["command"].split()[0] for c in seen if c["client_type"] == "lua"}
    assert "HSET" in in_scripts
    assert "INFO" not in in_scripts


def test_a_long_commit_keeps_every_argument_and_its_guards(api, redis):
    values = [b"", b":", b"3:abc", b"\0\r\n\xff", "\N{GAME DIE}", -7] * MOST_LOOSE_ARGUMENTS
    commit, key = Commit(), keys.shared(0, "list")
    commit.expect(0, "EXISTS", key)
    for value in values:
        commit.write("RPUSH", key, value)
    assert [commit.send(api.services.database) for _ in range(2)] == [True, False]
    expected = [value if isinstance(value, bytes) else str(value).encode() for value in values]
    assert redis.client.lrange(key, 0, -1) == expected


@pytest.mark.slow
def test_no_command_has_over_3999_arguments_even_inside_a_script(api, redis):
    def length(logged):
        """The slow log keeps the first 31 arguments of a longer command, and counts the rest."""
        more = re.fullmatch(rb"\.\.\. \((\d+) more arguments\)", logged[-1])
        return len(logged) - 1 + int(more[1]) if more else len(logged)

    _, key = new_app(redis.url)
    redis.client.config_set("slowlog-log-slower-than", 0, "slowlog-max-len", 1_000_000)
    record = long_game(MAX_EVENTS - LONGEST_ACTION)
    imported = ok(api.post("/v1/games/import", {"record": record}, key), 201)
    assert imported["game"]["version"] >= MAX_EVENTS - LONGEST_ACTION
    clock = {"seconds": 5, "max_timeouts": 1, "then": "bot"}
    table = api.create(key, seats=4, clock=clock, test={"seed": "long", "manual_clock": True})
    assert len(table.act("test/clock", table.host, advance_seconds=3600)) > 600
    commands = [entry[3] for entry in ask(redis, "SLOWLOG", "GET", "-1")]
    assert any(command[0] == b"XADD" for command in commands), "scripts' commands are logged"
    assert 1000 < max(map(length, commands)) <= 3999


def test_a_request_that_finds_its_work_done_still_waits_for_replicas(api, redis, without_loops):
    table = api.create()
    waiting = without_loops(redis, wait_for_replicas=1, redis_timeout_seconds=0.5)
    refused(waiting.post(f"{table.path}/resume", token=table.tokens["red"]), "unavailable")


def test_a_cluster_refuses_a_commit_across_shards(database, server):
    commit = Commit()
    commit.write("SET", keys.shared(1, "a"), "")
    commit.write("SET", keys.shared(2, "a"), "")
    if server.client.info()["cluster_enabled"]:
        with pytest.raises(Unavailable, match="slot"):
            commit.send(database)
    else:
        assert commit.send(database)
