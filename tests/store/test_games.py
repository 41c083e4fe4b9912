import random
from uuid import uuid4

import pytest
from msgspec.structs import replace

from ludo.game.fold import replay
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.games import Change
from ludo.store.receipts import Receipt
from tests.support.client import ok, refused


def contents(server):
    return {key: server.client.dump(key) for key in server.client.keys("*")}


def size(server):
    return sum(server.client.memory_usage(key, samples=0) for key in server.client.keys("*"))


def test_a_finished_game_replays_to_its_stored_state_and_is_small(api, store, server):
    table = api.create(test={"seed": "a long game"})
    assert size(server) < 3_000
    table.play_out(random.Random(2).choice)
    loaded = store.load(table.id, limit=20_000)
    assert len(loaded.events) > 900
    assert replay(loaded.events) == loaded.hosted.game
    assert size(server) < 40_000


def test_a_commit_goes_by_revision_and_not_by_version(api, store):
    game_id = api.create().id
    hosted = store.load(game_id).hosted
    assert store.commit([Change(game_id, hosted, replace(hosted, revision="first"))])
    assert not store.commit([Change(game_id, hosted, replace(hosted, revision="second"))])
    assert not store.commit([Change(game_id, None, hosted)])
    assert not store.commit([Change(game_id, hosted, None)])
    assert store.load(game_id).hosted.revision == "first"


def test_a_failed_guard_leaves_everything_unwritten(api, store, server):
    game_id = api.create().id
    loaded = store.load(game_id, limit=1)
    hosted, receipt = loaded.hosted, (b"id", Receipt(b"", game_id, 0, 0))
    assert store.commit([], receipt)
    before = contents(server)
    change = Change(game_id, hosted, replace(hosted, revision="next"), loaded.events)
    assert not store.commit([change], receipt)
    assert contents(server) == before


def test_a_games_keys_share_its_shard_and_all_expire(api, server):
    game_id = ok(api.post("/v1/games", key=str(uuid4())), 201)["game"]["id"]
    names = server.client.keys()
    assert len(names) == 3
    assert {name.split(b":")[1] for name in names} == {b"{%d}" % keys.shard_of(game_id)}
    assert all(server.client.ttl(name) > 86_000 for name in names)


def test_a_cluster_refuses_a_commit_across_shards(database, server):
    commit = Commit()
    commit.write("SET", keys.receipt(1, b"a"), "")
    commit.write("SET", keys.receipt(2, b"a"), "")
    if server.client.info()["cluster_enabled"]:
        with pytest.raises(Unavailable, match="slot"):
            commit.send(database)
    else:
        assert commit.send(database)


def test_a_game_of_a_newer_format_gets_503_and_is_left_alone(api, server):
    table = api.create()
    server.client.hset(keys.game(table.id), "format", codec.FORMAT + 1)
    before = contents(server)
    refused(api.get(table.path), "unavailable")
    refused(table.send("roll"), "unavailable")
    refused(api.request("DELETE", table.path, table.host), "unavailable")
    assert contents(server) == before


def test_an_action_takes_two_round_trips(api, server):
    table = api.create(test={"dice": [1] * 10})
    with server.client.monitor() as monitor:
        for number in range(10):
            table.roll(key=str(number))
        server.client.echo("done")
        seen = iter(monitor.next_command, None)
        sent = []
        while (command := next(seen))["command"] != "ECHO done":
            if command["client_type"] != "lua" and table.id in command["command"]:
                sent.append(command["command"].split()[0])
    assert sent == ["EVALSHA"] * 20
