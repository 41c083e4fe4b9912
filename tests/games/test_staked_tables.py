"""With no setting changed, a player can choose neither their stake, their dice nor their rival."""

import pytest

from tests.support.client import ALL_RIGHTS, kinds, ok, refused
from tests.support.parlour import RANKED
from tests.support.records import OPEN

STAKE = {"stake": "100"}
TEAMS = RANKED | {"seat_count": 4, "rules": {"teams": True}}


def is_against_policy(response):
    return refused(response, "forbidden")["reason"] == "policy"


def test_a_plain_apps_player_can_neither_fix_a_game_nor_call_it_off(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    for body in ({"test": {"dice": [6]}}, {"metadata": STAKE}):
        assert is_against_policy(api.post("/v1/games", body, asha["token"]))
    table = api.create(asha["token"], seats=[{}, OPEN])
    table.join(token=ben["token"])
    for token in (asha["token"], table.host):
        assert is_against_policy(api.delete(table.path, token))
        assert is_against_policy(table.send("abort", token))
        assert is_against_policy(api.patch(table.path, {"metadata": STAKE}, token))


def test_the_right_to_rename_covers_a_profile(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    ok(api.patch("/v1/players/me", {"profile": {"flag": "in"}}, asha["token"]))
    parlour.set(players_may=["create"])
    assert is_against_policy(api.patch("/v1/players/me", {"profile": {"x": "y"}}, asha["token"]))
    ok(api.patch("/v1/players/me", {"name": "Asha", "profile": {"flag": "in"}}, asha["token"]))


def test_every_right_stays_once_an_app_has_asked_for_it(parlour):
    parlour.set(players_may=ALL_RIGHTS)
    assert parlour.set(guests=False)["players_may"] == ALL_RIGHTS


@pytest.mark.parametrize("stored_pool", [{}, {"pool": "main"}])
def test_a_ranked_seeker_cannot_pick_an_opponent(parlour, stored_pool):
    api, [asha] = parlour.api, parlour.players("Asha")
    parlour.set(queues={"ranked": RANKED | stored_pool})
    for extra in ({"pool": "just us"}, {"pool": "main"}, {"party_size": 2}):
        assert is_against_policy(api.match(asha["token"], queue="ranked", **extra))
    table = api.seek(asha["token"], queue="ranked", pool="", party_size=1)
    assert "join_code" not in table.game | table.fetch(parlour.key)
    assert api.redis.client.keys("*:code:*") == []


def test_a_queue_lists_the_pools_and_parties_that_it_allows_and_the_key_is_exempt(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    casual, pools = {"seat_count": 4}, {"pools": ["asia"], "max_party_size": 3}
    queues = {"teams": TEAMS, "wide": TEAMS | pools, "casual": casual, "narrow": casual | pools}
    assert parlour.set(queues=queues)["queues"] == queues
    allowed = {
        name: [
            api.match(api.sign_in(parlour.key)["token"], queue=name, **extra).is_success
            for extra in ({"pool": "asia"}, {"pool": "x"}, *({"party_size": n} for n in (2, 3, 4)))
        ]
        for name in queues
    }
    assert allowed == {
        "teams": [False, False, True, False, False],
        "wide": [True, False, True, True, False],
        "casual": [True] * 5,
        "narrow": [True, False, True, True, False],
    }
    party = api.seek(parlour.key, queue="teams", player_id=asha["id"], pool="x", party_size=4)
    assert ok(api.join(party.created["party_code"], ben["token"]))["game"]["id"] == party.id


def test_only_players_join_a_table_on_a_ladder(parlour):
    api, key, (asha, ben) = parlour.api, parlour.key, parlour.players("Asha", "Ben")
    seats = [{"player_id": asha["id"], "invited": True}, {"invited": True}, OPEN]
    table = api.create(key, seats=seats, ladder="s1")
    code, nobodys = table.created["join_code"], table.tokens["green"]
    for response in (
        *(api.join(code, token) for token in (None, key, table.host)),
        *(table.send(action, nobodys) for action in ("join", "rematch")),
        *(table.send("join", key, **body) for body in ({}, {"color": "green"})),
        api.match(key, queue="ranked"),
        api.match(key, ladder="s1"),
    ):
        refused(response, "forbidden")
    table.act("join", table.tokens["red"])
    table.join(token=ben["token"])


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(
    ("opener", "rights", "is_kept"),
    [
        ("player", ["create"], False),
        ("seat", ["create"], False),
        ("player", ["metadata"], True),
        ("key", [], True),
    ],
)
def test_a_rematch_keeps_a_stake_only_for_those_who_may_set_one(
    parlour, opener, rights, is_kept, is_edited
):
    asha, ben = parlour.players("Asha", "Ben")
    queue = RANKED | {"metadata": {"stake": "5"} if is_edited else STAKE}
    parlour.set(queues={"ranked": queue}, players_may=rights)
    table = parlour.beat(asha, ben)
    ok(parlour.api.patch(table.path, {"metadata": STAKE}, parlour.key))
    tokens = {"player": ben["token"], "seat": table.tokens["yellow"], "key": parlour.key}
    again = table.rematch(tokens[opener])
    items = [item for item in parlour.feed() if item["game_id"] == again.id]
    for shown in (again.fetch(parlour.key), again.fetch(parlour.key, version=1), *items):
        assert shown.get("metadata") == (STAKE if is_kept else None)


def test_no_seat_starts_a_table_that_the_key_made(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    seats = [{"player_id": player["id"], "invited": True} for player in (asha, ben)]
    made = api.create(parlour.key, seats=seats, metadata=STAKE)
    made.act("join", ben["token"])
    made.act("leave", asha["token"])
    rematch = parlour.beat(asha, ben).rematch(parlour.key, color="yellow")
    for table in (made, rematch):
        for token in (ben["token"], table.tokens["yellow"]):
            refused(table.send("start", token, open_seats="bots"), "forbidden")
    hosted = api.create(ben["token"], seats=[OPEN, OPEN])
    for player in (asha, ben):
        hosted.join(token=player["token"])
    hosted.act("resign", asha["token"])
    taken_over = hosted.rematch(parlour.key, color="yellow")
    taken_over.act("leave", asha["token"])
    refused(taken_over.send("start", ben["token"], open_seats="bots"), "forbidden")
    refused(taken_over.send("start", hosted.host, open_seats="bots"), "unauthorized")
    assert "join_code" not in taken_over.fetch(ben["token"])
    made.act("start", made.host, open_seats="bots")
    assert kinds(made.game) == ["bot", "human"]


@pytest.mark.parametrize(
    ("clock", "status"),
    [
        (None, "aborted"),
        ({"seconds": 60}, "aborted"),
        ({"seconds": 60, "no_show": "play_on"}, "active"),
    ],
)
@pytest.mark.parametrize("by_queue", [False, True])
def test_a_matchmade_game_is_called_off_if_someone_never_comes(parlour, by_queue, clock, status):
    body = {"seat_count": 2, "clock": clock}
    parlour.set(queues={"casual": body})
    for player in parlour.players("Asha", "Ben"):
        table = parlour.api.seek(player["token"], **({"queue": "casual"} if by_queue else body))
    parlour.api.wait(60)
    assert table.fetch()["status"] == status
