"""Editing, signing out, banning and linking a player."""

from tests.support.client import kinds, ok, refused, story
from tests.support.parlour import Parlour
from tests.support.records import INVITED, OPEN
from tests.support.verifying import verify
from tests.support.waiting import wait_until


def is_banned(response):
    return refused(response, "forbidden").get("reason") == "banned"


def test_a_player_is_read_found_and_edited(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    edit = {"name": "Āsha", "profile": {"flag": "in"}}
    edited = ok(api.patch("/v1/players/me", edit, asha["token"]))
    assert edited | {"token": asha["token"]} == asha | edit
    assert ok(api.get(f"/v1/players/{asha['id']}", parlour.key)) == edited
    assert ok(api.get("/v1/players", parlour.key, external_id="ext-Asha"))["items"] == [edited]
    assert ok(api.get("/v1/players", parlour.key, external_id="nobody"))["items"] == []
    [ben] = parlour.players("Ben")
    assert ok(api.get("/v1/players", ben["token"], external_id="ext-Asha"))["items"] == []
    refused(api.patch("/v1/players/me", {"banned": False}, asha["token"]), "forbidden")
    too_many = {"profile": dict.fromkeys("abcdefghijk", "x")}
    refused(api.patch("/v1/players/me", too_many, asha["token"]), "invalid_request")


def test_signing_out_ends_every_player_token_but_a_repeat_ends_no_later_one(parlour):
    api, tokens = parlour.api, [player["token"] for player in parlour.players("Asha", "Asha")]
    path = f"/v1/players/{ok(api.get('/v1/players/me', tokens[0]))['id']}/sign-out"
    assert api.post(path, {}, parlour.key, "once").status_code == 204
    for token in tokens:
        refused(api.get("/v1/players/me", token), "unauthorized")
    [again] = parlour.players("Asha")
    assert api.post(path, {}, parlour.key, "once").status_code == 204
    ok(api.get("/v1/players/me", again["token"]))


def test_a_ban_reaches_games_seating_and_the_ladder_until_it_is_lifted(parlour):
    api, key, (asha, ben) = parlour.api, parlour.key, parlour.players("Asha", "Ben")
    over, playing = parlour.beat(asha, ben), parlour.match(ben, asha)
    waiting = api.create(key, seats=[{"external_id": "ext-Asha"}, OPEN])
    assert parlour.ban(asha)["banned"]
    assert (kinds(playing.fetch()), kinds(waiting.fetch())) == (["human", "bot"], ["open", "open"])
    assert playing.events()[-1]["by"] == "app"
    assert [(row["rank"], row["name"]) for row in parlour.ladder()] == [(1, "Ben")]
    attempts = [
        playing.send("resume", playing.tokens["yellow"]),
        playing.send("resume", key, color="yellow"),
        over.send("rematch", key),
        waiting.send("join", key, external_id="ext-Asha"),
        api.match(key, queue="ranked", player_id=asha["id"]),
        api.post("/v1/games", {"seats": [{}, INVITED | {"external_id": "ext-Asha"}]}, key),
        api.get("/v1/games", parlour.players("Asha")[0]["token"]),
    ]
    assert all(map(is_banned, attempts))
    parlour.ban(asha, False)
    api.wait(10)
    assert story(playing.act("resume", playing.tokens["yellow"])) == ["seat_resumed yellow"]
    assert [row["name"] for row in parlour.ladder()] == ["Asha", "Ben"]


def test_a_ban_reaches_a_seat_that_has_only_the_external_id(parlour):
    table = parlour.api.create(parlour.key, seats=[{}, {"external_id": "ext-Asha"}])
    parlour.ban(*parlour.players("Asha"))
    assert is_banned(table.send("resume", table.tokens["yellow"]))
    assert kinds(table.fetch()) == ["human", "bot"]


def test_a_ban_reaches_another_process_whose_cache_is_warm(two_services, redis_server):
    one, other = two_services
    parlour = Parlour(one, redis_server.url)
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.match(ben, asha)
    tokens = (asha["token"], table.tokens["yellow"])
    assert all(other.get(table.path, token).is_success for token in tokens)
    parlour.ban(asha)
    wait_until(lambda: not any(other.get(table.path, token).is_success for token in tokens))
    assert all(is_banned(other.get(table.path, token)) for token in tokens)


def test_a_seat_has_a_known_players_name_and_ids_however_they_were_named(parlour):
    api, key, [asha] = parlour.api, parlour.key, parlour.players("Asha")
    for naming in ({"external_id": "ext-Asha"}, {"player_id": asha["id"]}):
        joined = api.create(key, seats=[OPEN, {}])
        joined.join(token=key, **naming)
        for table in (api.create(key, seats=[naming, {}]), joined, api.seek(key, **naming)):
            seat = table.fetch(key)["seats"][0]
            assert (seat["name"], seat["player_id"], seat["external_id"]) == (
                "Asha",
                asha["id"],
                "ext-Asha",
            )


def test_linking_reaches_games_in_play_and_rematches(parlour):
    api, key = parlour.api, parlour.key
    guest = api.sign_in(key)
    over, table = (api.create(key, seats=[{"player_id": guest["id"]}, {}]) for _ in range(2))
    over.act("resign")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, key))
    table.roll(key, external_id="81")
    assert parlour.feed("rolled")[0]["external_id"] == "81"
    assert table.fetch(key, version=1)["seats"][0]["external_id"] == "81"
    assert over.rematch(key).seat("red")["external_id"] == "81"
    table.act("resign", guest["token"])
    api.wait(10)
    assert (parlour.stats(guest)["games_played"], len(parlour.results(guest))) == (2, 2)
    assert verify(table.record())[0] == 0


def test_an_action_by_seat_token_takes_two_round_trips_once_caches_are_warm(parlour, monkeypatch):
    asha, ben, cheat = parlour.players("Asha", "Ben", "Cheat")
    parlour.ban(cheat)
    parlour.set(public_players=True)
    table, database = parlour.match(asha, ben), parlour.api.services.database
    monkeypatch.setattr("ludo.store.cache.SECONDS", 3600)
    parlour.api.services.cache.clear()
    table.act("resume")
    send, trips = database.send, []
    monkeypatch.setattr(database, "send", lambda *batch: trips.append(batch) or send(*batch))
    table.roll(key="roll")
    assert len(trips) == 2
