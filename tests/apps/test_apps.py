"""What an app can do in its games, and what it cannot see of others'."""

import json
from contextlib import closing
from uuid import uuid4

import pytest

from ludo.apps import usecases as apps
from ludo.settings import Settings
from ludo.store.services import Services
from tests.support.client import new_app, ok, refused, story
from tests.support.records import BOT, OPEN
from tests.support.verifying import verify

SEATS = [{"external_id": "north-81"}, {"external_id": "south-82"}]


def test_an_app_plays_for_the_seat_that_it_names(api, key):
    table = api.create(key, seats=SEATS)
    refused(table.send("roll", key), "invalid_request")
    refused(table.send("roll", key, external_id="nobody"), "invalid_request")
    refused(table.send("roll", key, external_id="south-82"), "not_your_turn")
    assert table.roll(key, external_id="north-81")[0]["color"] == "red"
    assert table.act("resign", key, color="red")[-1]["winners"] == ["yellow"]
    assert table.rematch(key).game["status"] == "active"


def test_to_another_app_a_game_is_as_to_a_watcher(api, key, other_key):
    table = api.create(key, seats=[*SEATS, OPEN], metadata={"channel": "secret"}, listed=True)
    own = table.fetch(key)
    assert (own["metadata"], own["seats"][0]["external_id"]) == ({"channel": "secret"}, "north-81")
    namesake = api.sign_in(other_key, external_id="north-81")["token"]
    assert table.fetch(other_key) == table.fetch(namesake) == table.fetch()
    public = json.dumps([table.fetch(), table.events(), table.record()])
    for private in ("secret", "north-81", own["join_code"], "app_"):
        assert private not in public
    assert api.ids("/v1/games", namesake) == api.ids("/v1/games", other_key) == []
    assert api.ids("/v1/games", other_key, external_id="north-81") == []


def test_an_apps_lobby_is_its_own(api, key, other_key):
    table = api.create(key, seats=[SEATS[0], OPEN], metadata={"channel": "secret"}, listed=True)
    appless = api.create(seats=[{}, OPEN], listed=True)
    player = api.sign_in(key)["token"]
    assert api.ids("/v1/lobby", key) == api.ids("/v1/lobby", player) == [table.id]
    assert api.ids("/v1/lobby", other_key) == []
    assert {table.id, appless.id} & set(api.ids("/v1/lobby")) == {appless.id}
    shown = api.get("/v1/lobby", player).text
    assert "secret" not in shown
    assert "north-81" not in shown
    appless.act("abort", appless.host)


def test_an_app_lists_its_games_by_status_and_by_player(api, key):
    active, aborted = api.create(key, seats=SEATS), api.create(key)
    waiting = api.create(api.sign_in(key)["token"], seats=[{}, OPEN])
    aborted.act("abort", key)
    newest_first = api.ids("/v1/games", key, limit=1)
    times = {table.id: table.game["created_at"] for table in (active, aborted, waiting)}
    assert [times[found] for found in newest_first] == sorted(times.values(), reverse=True)
    for status, table in {"active": active, "aborted": aborted, "waiting": waiting}.items():
        assert api.ids("/v1/games", key, status=status) == [table.id]
    assert api.ids("/v1/games", key, external_id="south-82") == [active.id]
    assert api.ids("/v1/games", key, external_id="north-81", turn="mine") == [active.id]
    assert api.ids("/v1/games", key, external_id="south-82", turn="mine") == []
    for bad in ({"turn": "mine"}, {"status": "lost"}, {"cursor": "x"}, {"limit": 201}):
        refused(api.get("/v1/games", key, **bad), "invalid_request")


def test_a_new_seat_token_ends_all_that_the_seat_had(api, key):
    table = api.create(key, seats=[*SEATS, BOT])
    second = ok(table.send("seats/red/token", key))["seat_token"]
    third, repeat = (ok(table.send("seats/RED/token", key, key="again")) for _ in range(2))
    assert (repeat, third["events"]) == (third, [])
    for lost in (table.tokens["red"], second):
        refused(table.send("roll", lost), "unauthorized")
    assert table.fetch(table.tokens["green"])["my_colors"] == ["green"]
    refused(table.send("seats/yellow/token", key), "invalid_request")
    refused(table.send("seats/blue/token", key), "not_found")
    refused(table.send("seats/red/token", key, expected_version=999), "version_conflict")
    assert table.roll(third["seat_token"])[0]["color"] == "red"


@pytest.mark.parametrize("rolls_first", [False, True])
def test_a_bot_plays_a_seat_until_its_player_resumes(api, key, rolls_first):
    rules = {"entry_rolls": [1, 2, 3, 4, 5, 6]}
    table = api.create(key, seats=SEATS, rules=rules)
    if rolls_first:
        table.roll()
    events = table.act("seats/red/bot", key)
    assert story(events)[0] == "seat_replaced red"
    assert (table.seat("red")["kind"], table.game["turn"]["color"]) == ("bot", "yellow")
    assert table.act("seats/red/bot", key) == []
    assert story(table.act("resume", table.tokens["red"])) == ["seat_resumed red"]
    table.act("resign", table.tokens["red"])
    refused(table.send("seats/yellow/bot", key), "game_not_active")
    assert verify(table.record())[0] == 0
    assert api.import_(table.record()).game["winners"] == ["yellow"]


def test_no_key_or_token_is_stored(make_api, own_redis):
    api, (app_id, key) = make_api(redis_url=own_redis.url), new_app(own_redis.url, guests=True)
    retry_key = str(uuid4())
    players = [api.sign_in(key, "k", external_id="81"), api.sign_in(key=retry_key, app_id=app_id)]
    table = api.create(players[0]["token"], seats=2)
    secrets = [key, retry_key.replace("-", ""), table.host, *table.tokens.values()]
    secrets += [player["token"] for player in players]
    secrets += [ok(table.send("seats/red/token", key, key="k"))["seat_token"]]
    secrets += [ok(api.match(key, "k"))["seat_token"]]
    redis = own_redis.client
    redis.config_set("rdbcompression", "no")
    stored = b"".join(name + redis.dump(name) for name in redis.keys("*"))
    assert app_id.encode() in stored
    assert [secret for secret in secrets if secret[-20:].encode() in stored] == []


def test_a_closed_service_is_for_apps_and_their_players(api, make_api, redis_server):
    closed, (app_id, key) = (
        make_api(require_app=True),
        new_app(redis_server.url, guests=True, every_right=True),
    )
    loner, old = api.sign_in()["token"], api.create(seats=[{}, OPEN])
    guest = closed.sign_in(app_id=app_id)["token"]
    requests = [
        lambda token: closed.post("/v1/games", {}, token),
        lambda token: closed.post("/v1/games/import", {"record": old.record()}, token),
        lambda token: closed.get("/v1/lobby", token),
        closed.match,
    ]
    for request in requests:
        refused(request(None), "unauthorized")
        refused(request(loner), "forbidden")
        assert request(key).is_success
        assert request(guest).is_success
    refused(closed.post("/v1/players"), "unauthorized")
    refused(closed.join(old.created["join_code"]), "unauthorized")
    ok(closed.post(f"{old.path}/abort", {}, old.host))
    refused(closed.post(f"{old.path}/rematch", {}, old.tokens["red"]), "forbidden")


def test_a_closed_service_takes_no_newcomer_or_rematch_for_a_revoked_app(make_api, redis_server):
    closed, (app_id, key) = make_api(require_app=True), new_app(redis_server.url)
    table = closed.create(key, seats=[{}, OPEN, OPEN])
    table.join()
    with closing(Services(Settings(redis_url=redis_server.url))) as services:
        apps.revoke(services, app_id)
    refused(closed.join(table.created["join_code"]), "unauthorized")
    table.act("abort", table.host)
    refused(table.send("rematch"), "forbidden")
