"""Lists of an app's players."""

from ludo.schemas import cursors
from tests.support.client import new_app, ok, refused
from tests.support.parlour import Parlour


def sign_up(parlour, count):
    players = []
    for number in range(count):
        parlour.api.skip(0.001)
        players += parlour.players(f"p{number}")
    return players


def ids(players):
    return [player["id"] for player in players]


def test_the_key_lists_all_its_players_newest_first(parlour):
    api, members = parlour.api, sign_up(parlour, 70)
    api.skip(0.001)
    guest = api.sign_in(app_id=parlour.id)
    api.skip(0.001)
    only_seated = api.create(parlour.key, seats=[{"external_id": "new"}, {}]).game["seats"][0]
    Parlour(api, api.redis.url).players("a stranger")
    api.sign_in()
    expected = [only_seated["player_id"], guest["id"], *ids(members)[::-1]]
    for limit in (1, 7, 72, 200):
        assert api.ids("/v1/players", parlour.key, limit=limit) == expected
    page = ok(api.get("/v1/players", parlour.key, limit=72))
    assert "next_cursor" not in page
    assert page["items"][2] == ok(api.get(f"/v1/players/{members[-1]['id']}", parlour.key))


def test_banned_narrows_the_list_either_way(parlour):
    api, (asha, ben, chen) = parlour.api, sign_up(parlour, 3)
    for player in (asha, ben, chen):
        parlour.ban(player)
    parlour.ban(ben, banned=False)
    assert api.ids("/v1/players", parlour.key, banned="true", limit=1) == ids([chen, asha])
    assert api.ids("/v1/players", parlour.key, banned="False") == ids([ben])
    assert api.ids("/v1/players", parlour.key) == ids([chen, ben, asha])
    assert api.ids("/v1/players", parlour.key, banned="true", external_id="ext-p0") == ids([asha])
    assert api.ids("/v1/players", parlour.key, banned="true", external_id="ext-p1") == []


def test_deleted_and_merged_players_leave_the_list_and_the_count(parlour):
    api, (asha, ben) = parlour.api, sign_up(parlour, 2)
    parlour.ban(ben)
    api.create(parlour.key, seats=[{"external_id": "later"}, {}])
    guest = api.sign_in(parlour.key)
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "later"}, parlour.key))
    for player in (asha, ben):
        assert api.delete(f"/v1/players/{player['id']}", parlour.key).status_code == 204
    assert api.ids("/v1/players", parlour.key) == [guest["id"]]
    assert ok(api.get("/v1/app/stats", parlour.key))["players"] == 1


def test_a_player_cannot_list_the_others(parlour):
    asha, _ = sign_up(parlour, 2)
    for query in ({}, {"banned": "false"}):
        refused(parlour.api.get("/v1/players", asha["token"], **query), "forbidden")
    assert parlour.api.ids("/v1/players", asha["token"], external_id="ext-p1") == []


def test_a_cursor_of_another_list_is_refused(api, key, redis_server):
    for _ in range(2):
        api.create(key, seats=2)
    of_games = ok(api.get("/v1/games", key, limit=1))["next_cursor"]
    for cursor in (of_games, "nonsense", cursors.encode("²:x")):
        problem = refused(api.get("/v1/players", key, cursor=cursor), "invalid_request")
        assert problem["errors"][0]["pointer"] == "#/cursor"
    assert api.ids("/v1/players", new_app(redis_server.url)[1]) == []


def test_a_blank_external_id_is_refused_and_does_not_list_everyone(parlour):
    sign_up(parlour, 1)
    problem = refused(
        parlour.api.get("/v1/players", parlour.key, external_id=""), "invalid_request"
    )
    assert problem["errors"][0]["pointer"] == "#/external_id"
