"""What an app decides for its players: policies, public profiles and queues."""

import pytest

from tests.support.client import ALL_RIGHTS, kinds, ok, refused
from tests.support.parlour import RANKED, Parlour
from tests.support.racing import race
from tests.support.records import BOT, OPEN


def test_a_new_apps_players_have_few_rights_and_a_patch_replaces_only_what_it_names(api, key):
    app = ok(api.get("/v1/app", key))
    assert app["players_may"] == ["create", "matchmake", "rename"]
    assert (app["public_players"], app["queues"]) == (False, {})
    queues = {"ranked": RANKED | {"rules": {"preset": "beads"}, "metadata": {"mode": "ranked"}}}
    assert ok(api.patch("/v1/app", {"queues": queues}, key)) == app | {"queues": queues}
    edited = ok(api.patch("/v1/app", {"guests": True, "players_may": []}, key))
    assert edited == app | {"queues": queues, "guests": True, "players_may": []}


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"players_may": ["cheat"]}, "#/players_may/0"),
        ({"queues": {"a/b": {}}}, "#/queues/a~1b/seat_count"),
        ({"queues": {"q": RANKED | {"ladder": "s 1"}}}, "#/queues/q/ladder"),
        ({"queues": {"q": RANKED | {"rules": {"teams": True}}}}, "#/queues/q/seat_count"),
        ({"queues": {"q": RANKED | {"name": "Asha"}}}, "#/queues/q/name"),
        ({"name": "another"}, "#/name"),
    ],
)
def test_a_bad_setting_is_pointed_at(api, key, body, pointer):
    assert (
        refused(api.patch("/v1/app", body, key), "invalid_request")["errors"][0]["pointer"]
        == pointer
    )


def test_each_right_can_be_withheld_by_itself(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    parlour.set(players_may=ALL_RIGHTS)
    token, named = asha["token"], [{"name": "Other"}, {}]
    record, test_game = api.create(token).record(), api.create(token, test={})

    def code():
        return api.create(parlour.key, seats=[{}, OPEN]).created["join_code"]

    def invited():
        seats = [{}, {"player_id": api.sign_in(parlour.key)["id"], "invited": True}]
        return api.create(parlour.key, seats=seats)

    deeds = {
        "create": [lambda: api.post("/v1/games", {}, token)],
        "test": [
            lambda: api.post("/v1/games", {"test": {}}, token),
            lambda: api.post("/v1/games/import", {"record": record}, token),
            lambda: test_game.send("test/dice", test_game.host, dice=[6]),
        ],
        "metadata": [lambda: api.post("/v1/games", {"metadata": {"prize": "1"}}, token)],
        "abort": [lambda: (table := api.create(token)).send("abort", table.host)],
        "delete": [lambda: api.delete((table := api.create(token)).path, table.host)],
        "matchmake": [lambda: api.match(token)],
        "rename": [
            lambda: api.post("/v1/games", {"seats": named}, token),
            lambda: api.post("/v1/games", {"seats": [{}, BOT | {"name": "Rude"}]}, token),
            lambda: (table := invited()).send("join", table.tokens["yellow"], name="Other"),
            lambda: api.join(code(), token, name="Other"),
            lambda: api.match(token, queue="ranked", name="Other"),
            lambda: api.patch("/v1/players/me", {"name": "Other"}, token),
        ],
    }
    for right in ALL_RIGHTS:
        parlour.set(players_may=[other for other in ALL_RIGHTS if other != right])
        assert {refused(deed(), "forbidden")["reason"] for deed in deeds[right]} == {"policy"}
    ok(api.join(code(), token, name="Asha"))
    parlour.set(players_may=ALL_RIGHTS)
    assert all(deed().is_success for some in deeds.values() for deed in some)


def test_a_policy_binds_neither_the_key_nor_the_host_tokens_of_its_games(parlour):
    parlour.set(players_may=[])
    table = parlour.api.create(parlour.key, test={}, metadata={"a": "b"})
    assert table.act("abort", table.host)
    assert parlour.match(*parlour.players("Asha", "Ben")).roll()


def test_public_players_shows_ids_and_profiles_only_while_it_is_on(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    ok(api.patch("/v1/players/me", {"profile": {"avatar": "fox"}}, asha["token"]))
    table = parlour.match(asha, ben)
    hidden = api.get(table.path)
    parlour.set(public_players=True)
    shown = ok(api.get(table.path, headers={"If-None-Match": hidden.headers["ETag"]}))
    assert [(s["player_id"], s.get("profile")) for s in shown["seats"]] == [
        (asha["id"], {"avatar": "fox"}),
        (ben["id"], None),
    ]
    assert ok(api.get(f"{table.path}/events"))["game"] == shown
    assert "ext-" not in str(shown)
    assert asha["id"] not in hidden.text + str(table.record())
    parlour.set(public_players=False)
    assert table.fetch() == hidden.json()


def test_a_queue_decides_what_is_played(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    parlour.set(queues={"q": RANKED | {"rules": {"pieces": 2}, "metadata": {"stake": "5"}}})
    for extra in ({"seat_count": 2}, {"wait_seconds": 5}, {"ladder": "other"}):
        refused(
            api.post("/v1/matchmaking", {"queue": "q"} | extra, asha["token"]), "invalid_request"
        )
    for token in (asha["token"], None):
        refused(api.post("/v1/matchmaking", {"queue": "ranked"}, token), "invalid_request")
    game = parlour.match(asha, ben, queue="q").fetch(parlour.key)
    assert (game["rules"]["pieces"], game["metadata"], game["ladder"]) == (2, {"stake": "5"}, "s1")
    assert (game["queue"], game["clock"]["no_show"]) == ("q", "abort")


def test_a_queues_search_lapses_after_a_minute_and_pools_split_it(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    parlour.set(queues={"ranked": RANKED | {"pools": ["asia"]}})
    table = parlour.match(asha)
    assert api.seek(ben["token"], queue="ranked", pool="asia").id != table.id
    api.wait(60)
    assert kinds(table.fetch()) == ["open", "open"]


def test_asking_again_gives_the_same_seat_until_the_player_has_acted(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.match(asha, ben)
    parlour.set(queues={"ranked": RANKED | {"auto_move": True}})
    again = parlour.match(asha)
    assert (again.id, again.game["my_colors"]) == (table.id, ["red"])
    again.roll()
    assert (parlour.match(asha).id != table.id, parlour.match(ben).id) == (True, table.id)


def test_asking_another_queue_leaves_the_first_and_a_late_repeat_undoes_nothing(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    parlour.set(queues={"a": RANKED, "b": RANKED})

    def ask(queue):
        return ok(api.match(asha["token"], key=queue, queue=queue))

    ask("a")
    api.wait(1)
    second = ask("b")
    ask("a")
    assert api.ids("/v1/games", asha["token"]) == [second["game"]["id"]]


def test_racing_searches_of_one_player_leave_one(two_services, redis_server):
    parlour = Parlour(two_services[0], redis_server.url, queues=dict.fromkeys("abcd", RANKED))
    [asha] = parlour.players("Asha")
    race(8, lambda n: two_services[n % 2].seek(asha["token"], queue="abcd"[n // 2]))
    assert len(two_services[0].ids("/v1/games", asha["token"])) == 1
