import random
from uuid import uuid4

import pytest

from ludo.feed.model import DELETED, Notice
from ludo.game.fold import replay
from ludo.games.storage import reading, writing
from ludo.store import cache, codec, keys
from ludo.store.commit import Commit
from ludo.store.receipts import Receipt, stage_receipt
from tests.support.client import new_app, ok, refused, types
from tests.support.records import TABLES
from tests.support.stored import data_keys, game_key, round_trips


@pytest.fixture
def services(without_loops, server, database):
    return without_loops(server).services


def contents(server):
    return {key: server.client.dump(key) for key in server.client.keys("*")}


def size(server):
    return sum(server.client.memory_usage(key, samples=0) for key in server.client.keys("*"))


def test_a_finished_game_replays_to_its_stored_state_and_is_small(api, database, server):
    table = api.create(test={"seed": "a long game"})
    assert size(server) < 3_000
    table.play_out(random.Random(2).choice)
    loaded = reading.read(database, table.id, limit=20_000)
    assert len(loaded.events) > 900
    assert replay(loaded.events) == loaded.hosted.game
    assert size(server) < 40_000


@pytest.mark.parametrize("scene", TABLES)
def test_a_stored_table_is_the_replay_of_its_stored_events(scene, api, database):
    table = scene(api)
    for game_id in (table.id, api.import_(table.record(), test={"manual_clock": True}).id):
        loaded = reading.read(database, game_id, limit=20_000)
        assert replay(loaded.events) == loaded.hosted.game


def test_a_commit_goes_by_revision_and_not_by_version(api, services, database):
    hosted, now, *_ = reading.read(database, api.create().id)
    first, second, anew, deletion = commits = [Commit() for _ in range(4)]
    stored = writing.save(services, first, hosted, hosted, (), now)
    writing.save(services, second, hosted, hosted, (), now)
    writing.save(services, anew, None, hosted, (), now)
    writing.delete(services, deletion, hosted, Notice(DELETED, now))
    assert [commit.send(database) for commit in commits] == [True, False, False, False]
    assert reading.read(database, hosted.game.id).hosted == stored


def test_a_failed_guard_leaves_everything_unwritten(api, services, server, database):
    hosted, now, events, _ = reading.read(database, api.create().id, limit=1)
    first, second = Commit(), Commit()
    writing.save(services, second, hosted, hosted, events, now)
    for commit in (first, second):
        stage_receipt(commit, keys.shard_of(hosted.game.id), b"id", Receipt(b""))
    assert first.send(database)
    before = contents(server)
    assert not second.send(database)
    assert contents(server) == before


def test_a_games_keys_share_its_shard_and_all_expire(api, server):
    game_id = ok(api.post("/v1/games", key=str(uuid4())), 201)["game"]["id"]
    names = data_keys(server)
    assert len(names) == 3
    assert {name.split(b":")[1] for name in names} == {b"{%d}" % keys.shard_of(game_id)}
    assert all(server.client.ttl(name) > 86_000 for name in names)


def test_a_game_of_a_newer_format_gets_503_and_is_left_alone(api, server):
    table = api.create()
    server.client.hset(game_key(table.id), "format", codec.FORMAT + 1)
    before = contents(server)
    refused(api.get(table.path), "unavailable")
    refused(table.send("roll"), "unavailable")
    refused(api.request("DELETE", table.path, table.host), "unavailable")
    assert contents(server) == before


@pytest.mark.parametrize("owner", ["nobody", "an app"])
def test_an_action_that_does_not_end_the_game_takes_two_round_trips(
    without_loops, server, database, monkeypatch, owner
):
    monkeypatch.setattr(cache, "SECONDS", 3600)
    api, key, seats = without_loops(server), None, 2
    if owner == "an app":
        key, seats = new_app(server.url)[1], [{"external_id": "81"}, {"external_id": "82"}]
    table = api.create(key, seats=seats, clock={"seconds": 600}, test={"seed": "trips"})
    while table.game["version"] < 40:  # so that the scripts, the app and both players are cached
        table.step()
    trips, events = round_trips(api.services.database), []
    for number in range(40):
        events += table.step(key=str(number))
    assert {"rolled", "moved"} <= set(types(events))
    assert trips == [["EVALSHA"]] * 80
