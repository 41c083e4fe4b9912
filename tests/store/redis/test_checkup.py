import re
from pathlib import Path

import pytest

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


def test_info_is_optional(server):
    [warning], errors = findings(user_url(server, "-info"))
    assert ("cannot check its persistence, eviction, memory" in warning, errors) == (True, [])


def test_any_other_command_that_is_denied_is_an_error_that_names_it(server):
    for command in permissions.COMMANDS.split():
        warnings, [error] = findings(user_url(server, f"-{command}"))
        assert (re.search(rf"\b{command}\b", error.upper()) is not None, warnings) == (True, [])


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (["resetchannels"], "have SPUBLISH, SSUBSCRIBE."),
        (["resetkeys"], "refuses a script on the keys ~ludo:*"),
        (["resetkeys", "%R~ludo:*"], "~ludo:*"),
        (["-xadd", "-rpush"], "have RPUSH, XADD."),
    ],
)
def test_all_that_is_denied_is_in_one_error(server, rules, words):
    warnings, [error] = findings(user_url(server, *rules))
    assert (words in error, warnings) == (True, [])


def test_wait_is_asked_for_only_by_its_setting(server):
    url = user_url(server, "-wait")
    assert findings(url) == ([], [])
    _, [error] = findings(url, wait_for_replicas=1)
    assert "refuses WAIT" in error


def test_a_command_that_the_server_lacks_is_an_error_that_names_it(tmp_path):
    with RedisServer(tmp_path, *FIT, "--rename-command", "SPUBLISH", "") as server:
        warnings, [error] = findings(server.url)
    assert ("have SPUBLISH." in error, warnings) == (True, [])


def test_an_empty_reply_to_config_get_is_no_crash(server, intercept):
    def send(self, commands, send=Server.send):
        return send(self, [("CONFIG", "GET", "none") if "CONFIG" in c else c for c in commands])

    intercept(Server, "send", send)
    assert findings(server.url) == ([], [])


def test_a_proxy_that_hangs_up_on_info_draws_only_a_warning(server, intercept):
    def send(self, commands, send=Server.send):
        if commands[0][0] == "INFO":
            raise OutcomeUnknown("The proxy hung up.")
        return send(self, commands)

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
    # Backups have an ACL of their own, with its own test, and the embedded Redis needs none.
    apart = {"permissions", "backup", "session", "tracker", "embedded"}
    sources = "".join(p.read_text() for p in files if not apart & {p.stem, p.parent.name})
    used = known & set(re.findall(r"""["']([A-Z]+)["']""", sources))
    optional = {"ASKING", "CONFIG", "HELLO", "ROLE"}
    documented = {rule[1:].upper() for rule in least_acl() if rule.startswith("+")}
    used.remove("INCRBY")  # which is only a part of BITFIELD
    assert used - optional == documented == {*permissions.COMMANDS.split(), "INFO", "WAIT"}
