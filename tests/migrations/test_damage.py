"""Whatever one key holds, the migration ends, and goes on to everything else."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from ludo.migrations import running, status
from ludo.migrations.batches import older_keys, shard_in
from ludo.settings import Settings
from ludo.store.services import Services
from tests.migrations.dumping import restore
from tests.migrations.test_dumps import ALL_DUMPS, KINDS_OF_KEY, kind_of
from tests.support.redis_server import RedisServer

JUNK = b"\xc1"
NOBODY = SimpleNamespace(url="http://127.0.0.1:00000/hook")  # no worker runs to send to it
# The last dump that has each kind, with one key of it.
EXAMPLES = {kind_of(key): (dump, key) for dump in ALL_DUMPS.values() for key in dump["keys"]}


def change_type(client, key):
    client.delete(key)
    client.sadd(key, JUNK)


def garble(client, key):
    match client.type(key):
        case b"string":
            client.set(key, JUNK)
        case b"list":
            client.lset(key, 0, JUNK)
        case b"hash":
            fields = ["state"] if client.hexists(key, "state") else client.hkeys(key)
            client.hset(key, mapping=dict.fromkeys(fields, JUNK))
        case b"zset":
            client.zadd(key, {JUNK: 0, "junk": 0})
        case b"stream":
            client.xadd(key, {"junk": JUNK, "more": JUNK})


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("damage")) as server:
        yield server


@pytest.mark.parametrize("damage", [change_type, garble])
@pytest.mark.parametrize("kind", sorted(KINDS_OF_KEY))
def test_one_damaged_key_stops_nothing(own_server, kind, damage, caplog):
    client, (dump, key) = own_server.client, EXAMPLES[kind]
    client.flushall()
    restore(client, dump, NOBODY)
    damage(client, key)
    with closing(Services(Settings(redis_url=own_server.url))) as services:
        assert not status.is_migrated(services.database)
        list(running.migrate(services, may_have_old_service=False))
        assert status.is_migrated(services.database)
        left = older_keys(services.database, [k for k in dump["keys"] if ":game:" in k])
    # Only its own keys or its shard's indexes can hold a game back, and then the log names it.
    assert all(shard_in(game) == shard_in(key) and game in caplog.text for game in left)
    assert not left or kind.startswith(("game", "events", "lobby", "jobs"))
