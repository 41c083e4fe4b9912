"""The indexes of apps, players and pools, on one server and on a cluster."""

from collections import Counter

from tests.support.client import Table, new_app, ok
from tests.support.racing import race
from tests.support.records import OPEN
from tests.support.stored import game_key
from tests.support.waiting import wait_until


def members(server):
    """Of every queue, and every index but that of an app's players."""
    redis = server.client
    names = (name for name in redis.scan_iter(_type="zset") if b":players:" not in name)
    return [member for name in names for member in redis.zrange(name, 0, -1)]


def fill_every_index(api, server):
    app_id, key = new_app(server.url, guests=True)
    guest = api.sign_in(app_id=app_id)
    finished = api.create(guest["token"], seats=[{}, OPEN])
    finished.join(token=key, key="join", external_id="81")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "82"}, key, "link"))
    finished.act("seats/yellow/token", key, key="token")
    finished.act("seats/yellow/bot", key, key="bot")
    finished.act("resign", key, color="yellow")
    tables = [
        finished,
        finished.rematch(key),
        api.create(guest["token"], seats=[OPEN, OPEN], listed=True),
        Table(api, ok(api.match(guest["token"], "match", bots_after_seconds=600))),
    ]
    return key, tables


def test_deleted_games_leave_the_indexes_and_keep_their_scores(api, server):
    key, tables = fill_every_index(api, server)
    ids = sorted(table.id for table in tables)
    assert sorted(api.ids("/v1/games", key)) == ids
    assert sorted(api.ids("/v1/games", key, external_id="82", limit=1)) == ids
    assert api.ids("/v1/lobby", key) == [tables[2].id]
    assert members(server)
    for table in tables:
        assert api.request("DELETE", table.path, key).status_code == 204
    last_run_of_the_link = b"games.follow_player "
    assert [name for name in members(server) if not name.startswith(last_run_of_the_link)] == []
    player = api.sign_in(key, "sign in", external_id="82")
    assert (player["games_played"], player["games_won"]) == (1, 1)


def test_expired_games_leave_the_indexes(make_api, server, database):
    api = make_api(redis_url=server.url, game_ttl_seconds=2, short_game_ttl_seconds=2)
    _, key = new_app(server.url)
    token = api.sign_in(key, external_id="81")["token"]
    api.create(token, seats=[OPEN, OPEN], listed=True)
    api.create(token, seats=2)
    ok(api.match(token))
    wait_until(lambda: not members(server), what="empty indexes")
    assert server.client.keys("*game_*") == []
    assert ok(api.match(key))["game"]["status"] == "waiting"


def test_callers_who_arrive_together_fill_tables(api, server):
    seats = race(16, lambda _: ok(api.match(seat_count=4)))
    assert list(Counter(seat["game"]["id"] for seat in seats).values()) == [4] * 4
    assert server.client.keys("*:tables:*") == []
    ok(api.match(seat_count=4))
    assert len(server.client.keys("*:tables:*")) == 1


def test_a_lost_game_does_not_block_its_pool(api, server):
    lost = ok(api.match())["game"]["id"]
    server.client.delete(game_key(lost))
    first, second = (ok(api.match())["game"]["id"] for _ in range(2))
    assert first == second != lost
