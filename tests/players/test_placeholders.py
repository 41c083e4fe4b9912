"""An external id becomes a player when it is first seated, and a guest may yet take it."""

from functools import partial

import pytest

from ludo.errors import Code, Refusal
from ludo.store import limits
from ludo.store.limits import Limit
from tests.players.helpers import Gaps, keys_that_hold
from tests.support.client import ok, refused
from tests.support.racing import race
from tests.support.records import OPEN

ZARINA = {"external_id": "ext-Zarina", "name": "Zarina"}
WAYS = ["create", "join", "match"]


def seat(api, key, way, **body):
    """The raw response."""
    if way == "create":
        return api.post("/v1/games", {"seats": [ZARINA, {}], **body}, key)
    if way == "join":
        return api.join(api.create(key, seats=[OPEN, {}]).created["join_code"], key, **ZARINA)
    return api.match(key, **ZARINA, **body)


def holders(api, key, external_id="ext-Zarina"):
    return api.ids("/v1/players", key, external_id=external_id)


@pytest.mark.parametrize("way", WAYS)
def test_the_player_who_is_seated_is_the_one_who_later_signs_in(api, key, other_key, way):
    game = seat(api, key, way).json()["game"]
    assert holders(api, key) == []  # as backends ask this to learn whether someone has signed in
    player = api.sign_in(key, external_id="ext-Zarina")
    assert (holders(api, key), holders(api, other_key)) == ([player["id"]], [])
    assert game["seats"][0]["player_id"] == player["id"]
    assert api.ids("/v1/games", player["token"]) == [game["id"]]


def test_racing_requests_make_one_player(two_services, key):
    def player_id(n):
        if n >= 9:
            return two_services[n % 2].sign_in(key, external_id="ext-Zarina")["id"]
        return seat(two_services[n % 2], key, WAYS[n % 3]).json()["game"]["seats"][0]["player_id"]

    assert [*{*race(11, player_id)}] == holders(two_services[0], key)


def test_a_refused_request_makes_no_player(parlour):
    api, key, [cheat] = parlour.api, parlour.key, parlour.players("Cheat")
    parlour.ban(cheat)
    full, waiting = (api.create(key, seats=seats) for seats in ([{}, {}], [{}, OPEN]))
    for response, code in [
        (api.post("/v1/games", {"seats": [ZARINA]}, key), "invalid_request"),
        (api.post("/v1/games", {"seats": [ZARINA, ZARINA]}, key), "invalid_request"),
        (api.post("/v1/games", {"seats": [ZARINA, {"player_id": cheat["id"]}]}, key), "forbidden"),
        (seat(api, key, "create", rules={"teams": True}), "invalid_request"),
        (seat(api, api.sign_in(key)["token"], "create"), "forbidden"),
        (full.send("join", key, **ZARINA), "game_full"),
        (waiting.send("join", key, color="red", **ZARINA), "color_taken"),
        (api.join("nonsense", key, **ZARINA), "not_found"),
        (seat(api, key, "match", party_size=3), "invalid_request"),
        (seat(api, key, "match", queue="unknown"), "invalid_request"),
    ]:
        refused(response, code)
    assert keys_that_hold(api.redis.client, "Zarina") == []


@pytest.mark.parametrize("way", WAYS)
def test_a_rate_limited_request_makes_no_player(parlour, intercept, way):
    api, key = parlour.api, parlour.key

    def charge(_, limit, *rest, **options):
        if limit in (Limit.CREATING, Limit.PUBLIC_JOINS):
            raise Refusal(Code.RATE_LIMITED, "Wait.")

    code = api.create(key, seats=[OPEN, {}], listed=True).created["join_code"]
    intercept(limits, "charge", charge)
    response = api.join(code, key, **ZARINA) if way == "join" else seat(api, key, way)
    refused(response, "rate_limited")
    assert keys_that_hold(api.redis.client, "Zarina") == []


class Past:
    """A guest and a placeholder have each beaten Ben, and the placeholder has a game in play."""

    def __init__(self, parlour):
        self.parlour, self.api, self.key = parlour, parlour.api, parlour.key
        self.guest, [self.ben] = self.api.sign_in(self.key), parlour.players("Ben")
        self.won = [self.beat_ben(who) for who in ({"player_id": self.guest["id"]}, ZARINA)]
        self.playing = self.api.create(self.key, seats=[ZARINA, {"player_id": self.ben["id"]}])
        self.placeholder = {"id": self.playing.seat("red")["player_id"]}

    def beat_ben(self, who, **body):
        table = self.api.create(self.key, seats=[who, {"player_id": self.ben["id"]}], **body)
        table.act("resign", table.tokens["yellow"])
        self.api.wait(0.001)
        return table

    def link(self):
        path = f"/v1/players/{self.guest['id']}/link"
        return self.api.post(path, {"external_id": "ext-Zarina"}, self.key)

    def delete(self, player):
        return self.api.delete(f"/v1/players/{player['id']}", self.key)

    def check_merged(self, wins=2):
        api, parlour, guest = self.api, self.parlour, self.guest
        tables = [*self.won, self.playing]
        assert holders(api, self.key) == [guest["id"]]
        assert ok(api.get(f"/v1/players/{self.placeholder['id']}", self.key))["id"] == guest["id"]
        assert sorted(api.ids("/v1/games", guest["token"])) == sorted(t.id for t in tables)
        assert {t.fetch(self.key)["seats"][0]["player_id"] for t in tables} == {guest["id"]}
        assert [r["game_id"] for r in parlour.results(guest)] == [t.id for t in tables[:wins]][::-1]
        stats = parlour.stats(guest)
        assert (stats["games_played"], stats["games_won"]) == (wins, wins)
        opponents = [result["opponents"][0] for result in parlour.results(self.ben)]
        assert [(o["player_id"], o["external_id"], o["name"]) for o in opponents] == [
            (guest["id"], "ext-Zarina", "Zarina")
        ] * wins


@pytest.fixture
def gaps(stopped, intercept):
    return Gaps(stopped, intercept)


def test_a_guest_takes_a_placeholders_games_results_and_totals_at_once(parlour):
    past = Past(parlour)
    assert ok(past.link())["games_won"] == 2
    past.check_merged()
    assert past.playing.roll(past.guest["token"])
    table = past.beat_ben({"player_id": past.placeholder["id"]})
    assert table.fetch(parlour.key)["seats"][0]["player_id"] == past.guest["id"]


def test_a_link_can_be_repeated_with_the_placeholders_id(parlour):
    past = Past(parlour)
    linked, path = ok(past.link()), f"/v1/players/{past.placeholder['id']}/link"
    assert ok(parlour.api.post(path, {"external_id": "ext-Zarina"}, parlour.key)) == linked
    refused(parlour.api.post(path, {"external_id": "other"}, parlour.key), "invalid_request")


def test_a_game_that_both_have_finished_counts_once(parlour):
    past = Past(parlour)
    table = parlour.api.create(parlour.key, seats=[{"player_id": past.guest["id"]}, ZARINA])
    table.act("resign", table.tokens["red"])
    ok(past.link())
    stats, results = parlour.stats(past.guest), parlour.results(past.guest)
    assert (stats["games_played"], stats["games_won"]) == (3, 3)
    assert [result["won"] for result in results] == [True] * 3


@pytest.mark.parametrize("then", ["links again", "signs in"])
def test_a_link_that_is_killed_at_any_commit_is_completed(gaps, then):
    for round_, parlour in enumerate(gaps):
        past = Past(parlour)
        gaps.run(past.link, kills=True)
        if then == "signs in" and round_:  # in the first round, nothing was written
            parlour.api.sign_in(parlour.key, external_id="ext-Zarina")
        else:
            ok(past.link())
        parlour.api.wait(60)
        past.check_merged()


@pytest.mark.parametrize("first", ["link", "game"])
def test_a_game_that_ends_during_a_link_counts_once(gaps, first):
    for parlour in gaps:
        past = Past(parlour)
        steps = [past.link, partial(past.playing.send, "resign", past.ben["token"])]
        gaps.run(*(steps if first == "link" else reversed(steps)))
        parlour.api.wait(60)
        past.check_merged(wins=3)


@pytest.mark.parametrize("first", ["link", "game"])
def test_a_rating_that_is_won_during_a_link_is_kept(gaps, first):
    for parlour in gaps:
        past, api = Past(parlour), parlour.api
        rated = api.create(past.key, seats=[ZARINA, {"player_id": past.ben["id"]}], ladder="s1")
        steps = [past.link, partial(rated.send, "resign", past.ben["token"])]
        gaps.run(*(steps if first == "link" else reversed(steps)))
        api.wait(60)
        [winner] = holders(api, past.key)  # the guest, unless the rating came before their claim
        rows = ok(api.get("/v1/ladders/s1", past.key))["items"]
        assert [row["player_id"] for row in rows] == [winner, past.ben["id"]]
        assert parlour.stats({"id": winner})["ratings"] == {"s1": rows[0]["rating"]}


@pytest.mark.parametrize("kills", [False, True], ids=["goes on", "is killed"])
@pytest.mark.parametrize("who", ["guest", "placeholder"])
def test_a_deletion_at_any_commit_of_a_link_takes_one_player_or_both(gaps, who, kills):
    for parlour in gaps:
        past = Past(parlour)
        api, deleted = parlour.api, getattr(past, who)
        gaps.run(past.link, partial(past.delete, deleted), kills)
        api.wait(60)
        refused(api.get(f"/v1/players/{deleted['id']}", parlour.key), "not_found")
        for player, table in zip((past.guest, past.placeholder), past.won, strict=True):
            shown = table.fetch(parlour.key)["seats"][0].get("player_id")
            if api.get(f"/v1/players/{player['id']}", parlour.key).is_success:
                assert (shown, parlour.stats(player)["games_won"]) == (player["id"], 1)
                assert past.delete(player).status_code == 204
            else:
                assert shown is None
        api.wait(60)
        assert keys_that_hold(api.redis.client, "Zarina") == []
        if who == "guest" or not kills:  # or the guest never knew of the hash that they claimed
            assert len(api.redis.client.keys("*:external-id:*")) == 1  # Ben's


@pytest.mark.parametrize("how", ["ban", "sign out"])
def test_a_placeholders_seat_token_that_is_ended_during_a_link_stays_ended(gaps, how):
    for parlour in gaps:
        past, api = Past(parlour), parlour.api
        sign_out = partial(api.post, f"/v1/players/{past.placeholder['id']}/sign-out", {}, past.key)
        gaps.run(past.link, partial(parlour.ban, past.placeholder) if how == "ban" else sign_out)
        api.wait(60)
        response = past.playing.send("resume", past.playing.tokens["red"])
        refused(response, "forbidden" if how == "ban" else "unauthorized")


@pytest.mark.parametrize("how", ["signed in", "rated", "banned", "edited", "signed out"])
def test_no_guest_takes_the_place_of_a_player_who_has_been(parlour, how):
    past = Past(parlour)
    api, key, path = parlour.api, parlour.key, f"/v1/players/{past.placeholder['id']}"
    {
        "signed in": partial(api.sign_in, key, external_id="ext-Zarina"),
        "rated": partial(past.beat_ben, ZARINA, ladder="s1"),
        "banned": partial(parlour.ban, past.placeholder),
        "edited": partial(api.patch, path, {"name": "Z"}, key),
        "signed out": partial(api.post, f"{path}/sign-out", {}, key),
    }[how]()
    assert refused(past.link(), "invalid_request")["errors"][0]["pointer"] == "#/external_id"
    assert holders(api, key) == [past.placeholder["id"]]
    assert parlour.stats(past.guest)["games_played"] == 1
