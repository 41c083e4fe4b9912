import json

import pytest

from ludo.game.fold import replay
from tests.store.dumping import CENTURY, DUMPS, JOIN_KEY, restore
from tests.support.client import Table, ok


def holds(now, then):
    """Whether all that was shown then is still shown. Fields may have been added."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def play_on(table):
    if "clock" in table.game:
        table.advance(table.game["clock"]["seconds"])
    elif table.seat(table.game["turn"]["color"])["kind"] == "bot":  # it has run out of dice
        table.act("test/dice", table.host, dice=[3] * 30)
    else:
        table.step()


def open_dump(name, api, server):
    dump = json.loads((DUMPS / name).read_text())
    restore(server.client, dump)
    return [Table(api, created) for created in dump["games"]]


@pytest.mark.parametrize("name", sorted(path.name for path in DUMPS.iterdir()))
def test_stored_games_open_whole_and_play_on(name, api, server, store):
    for table in open_dump(name, api, server):
        assert holds(table.fetch(table.host), table.created["game"])
        assert holds(table.events(), table.created["events"])
        was_active = table.game["status"] == "active"
        for _ in range(30):
            if table.game["status"] == "active":
                play_on(table)
        loaded = store.load(table.id, limit=20_000)
        assert (len(loaded.events) > len(table.created["events"])) == was_active
        assert replay(loaded.events) == loaded.hosted.game


def test_a_stored_receipt_still_answers(api, server):
    table = open_dump("first_games.json", api, server)[1]
    assert table.roll(key="kept", salt="pinch") == table.created["events"][-1:]


def test_a_stored_lobby_code_and_invitation_still_work(api, server):
    in_lobby, aborted, invited, *_ = open_dump("first_tables.json", api, server)
    [shown] = ok(api.get("/v1/lobby"))["items"]
    repeat = ok(api.join(shown["join_code"], name="Ravi", key=JOIN_KEY))
    assert repeat["seat_token"] == in_lobby.tokens["green"]
    assert ok(api.join(shown["join_code"]))["game"]["status"] == "active"
    assert server.client.keys("*:lobby") == []
    again = aborted.rematch(aborted.tokens["yellow"])
    assert (again.id, again.game["status"]) == (invited.id, "active")


def test_a_stored_app_keeps_its_players_pool_and_feed(make_api, server, database):
    api = make_api(redis_url=server.url, feed_retention_seconds=CENTURY // 2)
    won, under_way, pooled = open_dump("first_apps.json", api, server)
    kept = json.loads((DUMPS / "first_apps.json").read_text())
    key, (member, guest) = kept["key"], kept["players"]
    assert holds(ok(api.get("/v1/events", key))["items"], kept["feed"])
    assert api.ids("/v1/games", key) == [pooled.id, under_way.id, won.id]
    assert api.ids("/v1/games", member["token"]) == [under_way.id, pooled.id]
    assert api.ids("/v1/games", guest["token"]) == [under_way.id, won.id]
    assert ok(api.get("/v1/players/me", guest["token"]))["games_won"] == 1
    assert [api.sign_in(key, external_id=n)["id"] for n in ("81", "82")] == [
        member["id"],
        guest["id"],
    ]
    newcomer = api.sign_in(app_id=kept["app_id"])
    assert ok(api.match(newcomer["token"], pool="north"))["game"]["id"] == pooled.id
