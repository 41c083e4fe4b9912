import json

import pytest

from ludo.game.fold import replay
from tests.store.dumping import DUMPS, JOIN_KEY, restore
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
