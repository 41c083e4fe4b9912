import random
from uuid import uuid4

import pytest

from ludo.feed.model import DELETED, Removal
from ludo.game.fold import replay
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.receipts import Receipt, stage_receipt
from tests.support.client import ok, refused


def contents(server):
    return {key: server.client.dump(key) for key in server.client.keys("*")}


def size(server):
    return sum(server.client.memory_usage(key, samples=0) for key in server.client.keys("*"))


def test_a_finished_game_replays_to_its_stored_state_and_is_small(api, store, server):
    table = api.create(test={"seed": "a long game"})
    assert size(server) < 3_000
    table.play_out(random.Random(2).choice)
    loaded = store.read(table.id, limit=20_000)
    assert len(loaded.events) > 900
    assert replay(loaded.events) == loaded.hosted.game
    assert size(server) < 40_000


def test_a_commit_goes_by_revision_and_not_by_version(api, store, database):
    hosted, now, *_ = store.read(api.create().id)
    first, second, anew, deletion = commits = [Commit() for _ in range(4)]
    stored = store.save(first, hosted, hosted, (), now)
    store.save(second, hosted, hosted, (), now)
    store.save(anew, None, hosted, (), now)
    store.delete(deletion, hosted, Removal(DELETED, now))
    assert [commit.send(database) for commit in commits] == [True, False, False, False]
    assert store.read(hosted.game.id).hosted == stored


def test_a_failed_guard_leaves_everything_unwritten(api, store, server, database):
    hosted, now, events, _ = store.read(api.create().id, limit=1)
    first, second = Commit(), Commit()
    store.save(second, hosted, hosted, events, now)
    for commit in (first, second):
        stage_receipt(commit, keys.shard_of(hosted.game.id), b"id", Receipt(b""))
    assert first.send(database)
    before = contents(server)
    assert not second.send(database)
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
