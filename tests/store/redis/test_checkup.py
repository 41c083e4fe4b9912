import re
from pathlib import Path

import pytest
from redis import ResponseError

from ludo.store.errors import OutcomeUnknown
from ludo.store.redis import permissions
from ludo.store.redis.server import Server
from tests.support.checkup import findings, least_acl, user_url
from tests.support.redis_groups import Cluster, ask, replica_of
from tests.support.redis_server import DURABLE, RedisServer

FIT = (*DURABLE, "--maxmemory", "1gb")
SOURCE = Path(permissions.__file__).parents[2]


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path, *FIT) as server:
        yield server


def test_a_fit_server_draws_no_word_and_is_left_as_it_was(server):
    assert findings(user_url(server)) == findings(server.url) == ([], [])
    assert server.client.keys() == []


@pytest.mark.parametrize("rules", [(), ("-info",), ("-config",)])
@pytest.mark.parametrize(
    ("setting", "words"),
    [
        (("maxmemory-policy", "volatile-lru"), "may evict keys"),
        (("appendonly", "no", "save", "60 1"), "neither an append-only file nor a replica"),
    ],
)
def test_a_server_that_can_lose_games_is_an_error_unless_that_is_allowed(
    server, setting, words, rules
):
    server.client.config_set(*setting)
    url = user_url(server, "+config", *rules)
    _, [error] = findings(url)
    assert words in error
    warnings, errors = findings(url, allow_data_loss=True)
    assert (words in warnings[0], errors) == (True, [])


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        (("maxmemory", 0), "Set maxmemory"),
        (("maxmemory", 1000), "within a tenth"),
        (("appendfsync", "everysec"), "CONFIG SET appendfsync always"),
    ],
)
def test_a_lesser_risk_is_a_warning(server, setting, words):
    server.client.config_set(*setting)
    [warning], errors = findings(server.url)
    assert (words in warning, errors) == (True, [])


def test_a_replica_stands_in_for_the_disk_if_it_can_be_waited_for(server):
    with replica_of(server):
        server.client.config_set("appendfsync", "everysec")
        assert findings(server.url) == ([], [])
        [warning], errors = findings(user_url(server, "-wait"))
        assert ("refuses WAIT" in warning, errors) == (True, [])
        server.client.config_set("appendonly", "no")
        [warning], errors = findings(server.url)
        assert ("Set appendonly yes" in warning, errors) == (True, [])


@pytest.mark.parametrize(
    ("rule", "words", "is_fatal"),
    [
        ("-info", "cannot check its persistence, eviction, memory", False),
        ("resetchannels", "SPUBLISH, SSUBSCRIBE", False),
        ("-xadd", "XADD, so some features", False),
        ("-rpush", "RPUSH, so no game", True),
        ("-evalsha", "EVALSHA, so no game", True),
        ("-eval", "refuses to run a script", True),
        ("resetkeys", "~ludo:*", True),
    ],
)
def test_what_is_denied_is_named(server, rule, words, is_fatal):
    found = findings(user_url(server, rule))
    assert found[not is_fatal] == []
    [said] = found[is_fatal]
    assert words in said


def test_wait_and_scan_are_asked_for_only_by_their_settings(server):
    url = user_url(server, "-wait")
    assert findings(url) == ([], [])
    warnings, [error] = findings(url, wait_for_replicas=1, guest_ttl_seconds=9)
    assert "refuses WAIT" in error
    assert ["SCAN" in warning for warning in warnings] == [True, False]


def test_a_command_that_has_been_renamed_away_is_named(tmp_path):
    with RedisServer(tmp_path, *FIT, "--rename-command", "UNLINK", "") as server:
        [warning], _ = findings(server.url)
    assert "UNLINK" in warning


@pytest.mark.parametrize("command", permissions.SHARDED_PUBSUB)
def test_a_server_without_sharded_pubsub_is_an_error(tmp_path, command):
    with RedisServer(tmp_path, *FIT, "--rename-command", command, "") as server:
        warnings, [error] = findings(server.url)
    assert (command in error, "sharded pub/sub" in error, warnings) == (True, True, [])


def test_an_empty_reply_to_config_get_is_no_crash(server, intercept):
    def send(self, commands, send=Server.send):
        return send(self, [("CONFIG", "GET", "none") if "CONFIG" in c else c for c in commands])

    intercept(Server, "send", send)
    assert findings(server.url) == ([], [])


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("INFO", OutcomeUnknown("The proxy hung up.")),
        ("EVAL", ResponseError("max requests limit exceeded")),
    ],
)
def test_a_hosts_passing_trouble_is_only_a_warning(server, intercept, command, outcome):
    def send(self, commands, send=Server.send):
        if commands[0][0] != command:
            return send(self, commands)
        if isinstance(outcome, ResponseError):
            return [outcome]
        raise outcome

    intercept(Server, "send", send)
    assert [len(found) for found in findings(server.url)] == [1, 0]


@pytest.mark.parametrize("password", ["hunter2", "hunter2/x", "hunter2#x"])
def test_an_error_never_quotes_a_password(server, password):
    server.client.config_set("requirepass", "another")
    _, [error] = findings(f"redis://:{password}@127.0.0.1:{server.port}")
    assert "hunter2" not in error


@pytest.mark.slow
def test_every_primary_is_checked_even_by_the_url_of_one(tmp_path):
    with Cluster(tmp_path, *FIT) as cluster:
        first, _, last = cluster.servers
        ask(last, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
        for url in (cluster.url, first.url):
            _, [error] = findings(url)
            assert error.startswith(f"127.0.0.1:{last.port}: Redis can lose games")
        last.kill()
        [warning], errors = findings(cluster.url)
        assert ("cannot be reached" in warning, errors) == (True, [])


def test_the_checks_and_the_docs_know_every_command_in_the_source(server):
    known = {name.upper() for name in server.client.command()}
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".lua")]
    sources = "".join(path.read_text() for path in files if path.stem != "permissions")
    used = known & set(re.findall(r"""["']([A-Z]+)["']""", sources))
    optional = {"ASKING", "CONFIG", "HELLO", "ROLE", "SCAN"}
    documented = {rule[1:].upper() for rule in least_acl() if rule.startswith("+")}
    checked = {*permissions.FOR_PLAY, *permissions.FOR_THE_REST}
    checked |= {"EVAL", "EVALSHA", "INFO", "PING", "WAIT"}
    assert used - optional == documented == checked
