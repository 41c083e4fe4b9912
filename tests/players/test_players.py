from uuid import uuid4

import pytest

from ludo.store.commit import Commit
from tests.support.client import new_app, ok, refused
from tests.support.racing import race
from tests.support.records import BOT, OPEN

ME = "/v1/players/me"


def link(api, key, player, external_id, **options):
    return api.post(
        f"/v1/players/{player['id']}/link", {"external_id": external_id}, key, **options
    )


def score(api, player):
    me = ok(api.get(ME, player["token"]))
    return me["games_played"], me["games_won"]


def test_a_guest_needs_an_app_that_allows_guests(api, redis_server, key):
    welcoming, private = (new_app(redis_server.url, guests)[0] for guests in (True, False))
    guest = api.sign_in(app_id=welcoming, name="<b>Zoë</b>")
    assert (guest["app_id"], guest["name"]) == (welcoming, "<b>Zoë</b>")
    assert ok(api.get(ME, guest.pop("token"))) == guest
    assert "app_id" not in api.sign_in()
    refused(api.post("/v1/players", {"app_id": private}), "forbidden")
    refused(api.post("/v1/players", {"app_id": welcoming}, key), "forbidden")
    refused(api.post("/v1/players", {"app_id": "app_{1}"}), "invalid_request")
    refused(api.post("/v1/players", {"app_id": welcoming, "external_id": "81"}), "unauthorized")


def test_an_external_id_is_one_player_whose_last_ten_tokens_work(api, key, other_key):
    first = api.sign_in(key, external_id="81", name="Zoë")
    later = [api.sign_in(key, external_id="81") for _ in range(10)]
    refused(api.get(ME, first["token"]), "unauthorized")
    seen = [ok(api.get(ME, player["token"])) for player in later]
    assert {(me["id"], me["name"]) for me in seen} == {(first["id"], "Zoë")}
    assert api.sign_in(other_key, external_id="81")["id"] != first["id"]
    api.sign_in(key, external_id="81", name="Zed")
    assert api.create(later[-1]["token"]).seat("red")["name"] == "Zed"


def test_racing_sign_ins_make_one_player_and_lose_no_token(two_services, key):
    signed = race(8, lambda n: two_services[n % 2].sign_in(key, external_id="81"))
    assert len({player["token"] for player in signed}) == 8
    assert {ok(two_services[0].get(ME, p["token"]))["id"] for p in signed} == {signed[0]["id"]}


@pytest.mark.parametrize("body", [{"name": "Zoë"}, {"external_id": "81"}])
def test_a_repeated_sign_in_gives_the_same_token(two_services, key, body):
    replies = race(6, lambda n: two_services[n % 2].post("/v1/players", body, key, "once"))
    assert len({ok(reply, 201)["player_token"] for reply in replies}) == 1
    assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 5
    api = two_services[0]
    assert ok(api.get(ME, replies[0].json()["player_token"])) == replies[0].json()["player"]
    refused(api.post("/v1/players", {"external_id": "82"}, key, "once"), "idempotency_key_reused")


def test_a_forgotten_idempotency_key_does_not_sign_in_as_its_first_guest(make_api, own_redis):
    api, (_, key) = make_api(redis_url=own_redis.url), new_app(own_redis.url)
    first = api.sign_in(key, "1")
    redis = own_redis.client
    redis.delete(*(name for name in redis.keys("*") if redis.ttl(name) > 0))  # as after 24 hours
    assert api.sign_in(key, "1")["id"] != first["id"]


def test_a_linked_guest_keeps_tokens_games_and_score(api, key):
    guest = api.sign_in(key)
    as_guest, won = (api.create(guest["token"], seats=[{}, OPEN]) for _ in range(2))
    as_guest.join()
    won.join()
    by_id = api.create(key, seats=[{"external_id": "81"}, {}])
    for table in (won, by_id):
        table.act("resign", table.tokens["yellow"])
    assert ok(link(api, key, guest, "81"))["external_id"] == "81"
    assert api.sign_in(key, external_id="81")["id"] == guest["id"]
    assert score(api, guest) == (2, 2)
    games = api.ids("/v1/games", guest["token"], limit=1)
    assert games == api.ids("/v1/games", key, external_id="81")
    assert sorted(games) == sorted([as_guest.id, won.id, by_id.id])
    for token in (key, guest["token"]):
        assert as_guest.act("resume", token, external_id="81") == []


def test_an_external_id_is_for_one_player_and_for_life(api, key):
    member, guest = api.sign_in(key, external_id="81"), api.sign_in(key)
    refused(link(api, key, guest, "81"), "invalid_request")
    for _ in range(2):
        assert ok(link(api, key, guest, "82"))["id"] == guest["id"]
        assert ok(link(api, key, member, "81"))["id"] == member["id"]
    refused(link(api, key, guest, "83"), "invalid_request")
    refused(link(api, key, api.sign_in(key), "82"), "invalid_request")
    refused(link(api, key, {"id": "player_{1}"}, "84"), "not_found")
    assert api.sign_in(key, external_id="83")["id"] != guest["id"]


def interrupt(intercept, nth, intruder):
    """Runs another request just before the nth commit."""
    send, count = Commit.send, iter(range(1, 1000))

    def interrupted(*arguments, **options):
        if next(count) == nth:
            intruder()
        return send(*arguments, **options)

    intercept(Commit, "send", interrupted)


@pytest.mark.parametrize("next_use", ["sign in", "link"])
def test_a_link_that_loses_a_race_leaves_its_external_id_free(api, key, intercept, next_use):
    guest, other = api.sign_in(key), api.sign_in(key)
    interrupt(intercept, 2, lambda: ok(link(api, key, guest, "winner")))
    refused(link(api, key, guest, "loser"), "invalid_request")
    if next_use == "link":
        ok(link(api, key, other, "loser"))
    holder = api.sign_in(key, external_id="loser")
    assert (holder["external_id"], holder["id"] == other["id"]) == ("loser", next_use == "link")
    assert api.sign_in(key, external_id="winner")["id"] == guest["id"] != holder["id"]


def test_a_sign_in_that_a_link_overtakes_is_the_guests(api, key, intercept):
    guest = api.sign_in(key)
    interrupt(intercept, 1, lambda: ok(link(api, key, guest, "81")))
    assert api.sign_in(key, external_id="81")["id"] == guest["id"]


def test_a_guest_linked_on_another_worker_gets_no_second_seat(api, make_api, key):
    guest = api.sign_in(key)
    ok(api.get(ME, guest["token"]))  # this worker now remembers them as a guest
    table = api.create(key, seats=[{"external_id": "81"}, OPEN])
    ok(link(make_api(), key, guest, "81"))
    assert table.join(token=guest["token"])["color"] == "red"


def test_a_player_token_takes_the_first_human_seat_and_no_other(api, key):
    token = api.sign_in(key, name="Zoë")["token"]
    table = api.create(token, seats=[BOT, {}, {}, OPEN])
    assert (table.game["my_colors"], table.seat("green")["name"]) == (["green"], "Zoë")
    assert table.join(token=token)["color"] == "green"
    refused(api.post("/v1/games", {"seats": [{}, {"external_id": "82"}]}, token), "forbidden")
    refused(api.join(table.created["join_code"], token, external_id="82"), "forbidden")


def test_a_players_games_come_most_urgent_first(api, key):
    token, me = api.sign_in(key, external_id="81")["token"], {"external_id": "81"}
    aborted, finished, unhurried = (api.create(key, seats=[me, {}]) for _ in range(3))
    later, sooner = (api.create(key, seats=[me, {}], clock={"seconds": s}) for s in (900, 600))
    waiting, theirs = api.create(token, seats=[OPEN, OPEN]), api.create(key, seats=[{}, me])
    aborted.act("abort", key)
    finished.act("resign")

    def listed(*tables, **query):
        return api.ids("/v1/games", token, **query) == [table.id for table in tables]

    for limit in (1, 3, 50):
        assert listed(sooner, later, unhurried, theirs, waiting, finished, aborted, limit=limit)
    assert listed(sooner, later, unhurried, turn="mine", limit=2)
    assert listed(sooner, later, unhurried, turn="mine", status="active")
    assert listed(sooner, later, unhurried, theirs, status="active", limit=2)
    assert listed(waiting, status="waiting")
    assert listed(finished, status="finished")
    assert listed(turn="mine", status="finished")
    while sooner.game["turn"]["color"] == "red":
        sooner.step()
    assert listed(later, unhurried, turn="mine")
    waiting.join(token=token)
    waiting.act("resign", token)
    assert api.request("DELETE", waiting.path, key).status_code == 204
    assert listed(status="waiting")
    assert ok(api.get("/v1/games", token))["items"][0]["my_colors"] == ["red"]
    refused(api.get("/v1/games", token, external_id="82"), "forbidden")


def test_only_real_finished_games_count_and_each_once(api):
    winner, loser = api.sign_in(), api.sign_in()

    def pair(**body):
        table = api.create(winner["token"], seats=[{}, OPEN], **body)
        table.join(token=loser["token"])
        return table

    table, retry_key = pair(), str(uuid4())
    race(4, lambda _: table.act("resign", loser["token"], key=retry_key))
    again = table.rematch(winner["token"])
    api.import_(table.record(), winner["token"])
    pair(test={}).act("resign", loser["token"])
    pair().act("abort", winner["token"])
    assert api.request("DELETE", table.path, table.host).status_code == 204
    assert (score(api, winner), score(api, loser)) == ((1, 1), (1, 0))
    again.act("rematch", loser["token"])
    again.act("resign", winner["token"])
    assert score(api, winner) == score(api, loser) == (2, 1)
