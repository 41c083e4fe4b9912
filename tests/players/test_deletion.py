"""Deleting a player, and the expiry of guests."""

from contextlib import closing

import pytest

from ludo.games import handlers, listing
from ludo.players import guests
from ludo.settings import DAY
from ludo.store import messages
from tests.players.helpers import keys_that_hold
from tests.support.client import kinds, ok, refused
from tests.support.parlour import Parlour
from tests.support.records import INVITED, OPEN
from tests.support.time_travel import StoppedApi
from tests.support.verifying import verify


@pytest.mark.parametrize("crashes", [False, True], ids=["at once", "after a crash"])
@pytest.mark.parametrize("began_as", ["member", "guest"])
def test_nothing_of_a_deleted_player_is_left(parlour, intercept, began_as, crashes):
    api, key, [ben] = parlour.api, parlour.key, parlour.players("Ben")
    unclaimed = api.create(
        key, seats=[{"external_id": "ext-Zarina", "name": "Zarina"}, {"player_id": ben["id"]}]
    )
    unclaimed.act("resign")
    zarina = api.sign_in(
        key, "k", name="Zarina", external_id="ext-Zarina" if began_as == "member" else None
    )
    token, won = zarina["token"], parlour.beat(zarina, ben)
    ok(api.post(f"/v1/players/{zarina['id']}/link", {"external_id": "ext-Zarina"}, key, "k"))
    ok(api.patch("/v1/players/me", {"profile": {"nick": "Zarina"}}, token, "k"))
    left = api.create(key, seats=[{}, OPEN, OPEN])
    left.act("leave", left.join(token=token)["seat_token"])
    dropped = api.create(key, seats=[{}, {}, INVITED | {"player_id": zarina["id"]}])
    dropped.act("start", key, open_seats="drop")
    hosted, waiting = api.create(token, seats=[OPEN, OPEN]), api.create(token, seats=[{}, OPEN])
    playing, rematch = parlour.match(ben, zarina), won.rematch(ben["token"])
    tables = [unclaimed, won, left, dropped, hosted, waiting, playing, rematch]
    random_id, client = zarina["id"].removeprefix("player_"), api.redis.client
    api.wait(10)
    assert len(keys_that_hold(client, "Zarina")) >= len(tables)
    assert len(keys_that_hold(client, random_id)) > len(tables)

    if crashes:
        intercept(messages, "try_now", lambda *_: None)
    assert api.delete("/v1/players/me", token).status_code == 204
    api.wait(60)
    assert keys_that_hold(client, "Zarina") == []
    assert len(client.keys("*:external-id:*")) == 1  # Ben's
    [marker] = client.keys(f"*:player:{zarina['id']}")
    merged = client.keys(f"*:player:{unclaimed.created['game']['seats'][0]['player_id']}")
    results = client.keys(f"*:results:{ben['id']}")
    ledgers = {key for r in parlour.results(ben) for key in client.keys(f"*:ledger:{r['game_id']}")}
    assert {*keys_that_hold(client, random_id)} - ledgers == {marker, *merged, *results}
    assert 29 * DAY < client.ttl(marker) <= 30 * DAY
    assert keys_that_hold(client, "follow_player", "forget_external_id") == []
    assert [verify(table.record())[0] for table in tables] == [0] * len(tables)
    assert (playing.fetch()["winners"], kinds(waiting.fetch())) == (["red"], ["open", "open"])
    for table, dead in ((won, won.tokens["red"]), (hosted, hosted.host), (won, token)):
        refused(api.get(table.path, dead), "unauthorized")
    assert [(row["name"], row["games"]) for row in parlour.ladder()] == [("Ben", 2)]
    assert [set(result["opponents"][0]) for result in parlour.results(ben)] == [
        {"color", "kind", "place"}
    ] * 3


def test_the_external_id_signs_up_anew_and_keeps_what_it_then_does(parlour):
    api, (old, ben) = parlour.api, parlour.players("Asha", "Ben")
    parlour.beat(old, ben)
    assert api.delete(f"/v1/players/{old['id']}", parlour.key).status_code == 204
    refused(api.delete(f"/v1/players/{old['id']}", parlour.key), "not_found")
    [new] = parlour.players("Asha")
    assert (new["id"] != old["id"], new["games_played"]) == (True, 0)
    assert (api.ids("/v1/games", new["token"]), parlour.results(new)) == ([], [])
    table = parlour.beat(new, ben)
    api.wait(60)
    assert (table.fetch()["seats"][0]["name"], parlour.stats(new)["games_won"]) == ("Asha", 1)
    assert len(parlour.results(new)) == 1


def test_a_player_with_more_games_than_one_run_takes_loses_them_all(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    tables = [api.create(asha["token"], seats=2) for _ in range(2 * handlers.GAMES_A_RUN + 1)]
    api.delete("/v1/players/me", asha["token"])
    api.wait(1)
    assert {table.fetch()["end_reason"] for table in tables} == {"resignation"}


def test_a_table_remembers_only_so_many_who_have_left(parlour, monkeypatch):
    monkeypatch.setattr("ludo.games.model.LONGEST_ROSTER", 3 + 2)  # an entry for each seat too
    table = parlour.api.create(parlour.key, seats=[OPEN] * 3)
    for name in "aab":
        table.act("leave", ok(table.send("join", parlour.key, external_id=name))["seat_token"])
    refused(table.send("join", parlour.key, external_id="c"), "game_full")


def test_only_guests_who_stay_away_expire_and_only_once_the_operator_says_so(stopped, monkeypatch):
    key = Parlour(stopped, stopped.redis.url).key
    earlier = stopped.sign_in(key)
    stopped.wait(400 * DAY)
    guests.expire_forever(stopped.services, listing.last_played, stopped.services.stopping)
    ok(stopped.get(f"/v1/players/{earlier['id']}", key))
    with closing(StoppedApi(stopped.redis, guest_ttl_seconds=10 * DAY)) as api:
        api.now = stopped.now
        monkeypatch.setattr(api.services.database, "rough_now", lambda: api.now)

        def left(*players):
            while guests.expire_some(api.services, listing.last_played):
                pass
            return [api.get(f"/v1/players/{player['id']}", key).is_success for player in players]

        idle, returning, playing, linked = (api.sign_in(key) for _ in range(4))
        ok(api.post(f"/v1/players/{linked['id']}/link", {"external_id": "81"}, key))
        table = api.create(key, seats=[{"player_id": playing["id"]}, {}])
        api.wait(9 * DAY)
        assert left(earlier, idle) == [False, True]
        ok(api.get("/v1/players/me", returning["token"]))
        table.roll()
        api.wait(3 * DAY)
        assert left(idle, returning, playing, linked) == [False, True, True, True]
        api.wait(10 * DAY)
        assert left(returning, playing, linked) == [False, False, True]


def test_an_opponents_old_result_does_not_pass_to_the_next_holder_of_an_id(parlour):
    api, [ben] = parlour.api, parlour.players("Ben")

    def lose_to_ben(name):
        seats = [{"external_id": "x", "name": name}, {"player_id": ben["id"]}]
        api.create(parlour.key, seats=seats).act("resign")
        api.wait(10)

    lose_to_ben("Old")
    api.delete("/v1/players/me", api.sign_in(parlour.key, external_id="x")["token"])
    api.wait(10)
    lose_to_ben("New")
    assert [result["opponents"][0].get("name") for result in parlour.results(ben)] == ["New", None]
