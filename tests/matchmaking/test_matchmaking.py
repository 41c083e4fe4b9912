import time
from collections import Counter
from uuid import uuid4

import pytest

from tests.support.client import Table, kinds, ok, refused
from tests.support.games import timer_of
from tests.support.racing import race
from tests.support.records import OPEN
from tests.support.verifying import verify
from tests.support.waiting import wait_until


def table_of(response):
    return ok(response)["game"]["id"]


def test_sixteen_simultaneous_calls_make_four_full_games(two_services):
    pool = str(uuid4())
    seats = race(16, lambda n: ok(two_services[n % 2].match(seat_count=4, pool=pool)))
    assert list(Counter(seat["game"]["id"] for seat in seats).values()) == [4] * 4
    assert len({(seat["game"]["id"], seat["color"]) for seat in seats}) == 16
    for seat in seats:
        game = Table(two_services[0], seat).fetch(seat["seat_token"])
        assert (game["status"], game["my_colors"]) == ("active", [seat["color"]])


def test_only_those_who_ask_for_the_same_game_meet(api, key, other_key):
    asks = [
        {},
        {"seat_count": 3},
        {"rules": {"preset": "beads"}},
        {"rules": {"pieces": 2}},
        {"clock": {"seconds": 600}},
        {"clock": {"seconds": 60, "then": "bot"}},
        {"clock": {"seconds": 60, "no_show": "play_on"}},
        {"auto_move": True},
        {"auto_roll": True},
        {"bot_delay_ms": 500},
        {"bot_level": "hard"},
        {"on_resign": "bot"},
        {"pool": "{1}: nörth"},
    ]
    first = [table_of(api.match(key, **ask)) for ask in asks]
    strangers = [table_of(api.match(token, **asks[-1])) for token in (other_key, None)]
    assert len({*first, *strangers}) == len(asks) + 2
    assert [table_of(api.match(api.sign_in(key)["token"], **ask)) for ask in asks] == first


def test_the_same_game_spelt_differently_is_one_pool(api, key):
    game = ok(api.match(key, rules={"entry_rolls": [1, 6]}, seat_count=3))["game"]
    for rules in (game["rules"], {"entry_rolls": [6, 1]}):
        assert (
            table_of(api.match(key, rules=rules, clock=game["clock"], seat_count=3)) == game["id"]
        )
    assert game["clock"]["seconds"] == 60


def test_defaults_that_are_spelt_out_keep_the_pool(api, key):
    usual = {"auto_move": False, "auto_roll": False, "bot_level": "medium", "on_resign": "out"}
    clock = {"seconds": 60, "no_show": "abort"}
    first = table_of(api.match(key))
    assert table_of(api.match(key, clock=clock, wait_seconds=9, party_size=1, **usual)) == first


def test_bots_take_the_open_seats_after_the_wait(api, key):
    table = api.seek(key, seat_count=4)
    ok(api.match(key, seat_count=4, bots_after_seconds=0.2))
    wait_until(lambda: table.fetch()["status"] == "active", what="the bots")
    assert kinds(table.fetch()) == ["human", "human", "bot", "bot"]
    assert verify(table.record())[0] == 0
    at_once = api.seek(key, seat_count=4, bots_after_seconds=0, bot_level="easy")
    assert at_once.seat("blue")["level"] == "easy"
    assert kinds(at_once.game) == ["human", "bot", "bot", "bot"]
    assert verify(at_once.record())[0] == 0


def test_a_player_never_gets_two_seats(two_services, key):
    token = two_services[0].sign_in(key, external_id="81")["token"]
    ways = [{"token": token}, {"token": key, "external_id": "81"}]
    seats = race(8, lambda n: ok(two_services[n % 2].match(**ways[n // 4])))
    assert len({(seat["game"]["id"], seat["color"]) for seat in seats}) == 1
    assert kinds(Table(two_services[0], seats[0]).fetch()) == ["human", "open"]


def test_leaving_frees_the_seat_and_takes_back_the_wish_for_bots(api, key, redis_server):
    token = api.sign_in(key)["token"]
    table = api.seek(token, bots_after_seconds=600)
    table.act("resign", token)
    assert api.ids("/v1/games", token) == []
    refused(table.send("resign"), "unauthorized")
    assert timer_of(redis_server, table) / 1000 > time.time() + 3600
    assert [table_of(api.match(key)) for _ in range(2)] == [table.id] * 2
    assert table.fetch()["status"] == "active"
    assert verify(table.record())[0] == 0


def test_a_repeat_takes_no_second_seat_even_once_the_table_is_full(two_services, key):
    seats = race(6, lambda n: ok(two_services[n % 2].match(key, "once")))
    assert len({seat["seat_token"] for seat in seats}) == 1
    api = two_services[0]
    assert table_of(api.match(key)) == seats[0]["game"]["id"]
    repeat = ok(api.match(key, "once"))
    assert (repeat["seat_token"], repeat["events"]) == (seats[0]["seat_token"], seats[0]["events"])
    assert len(api.ids("/v1/games", key)) == 1


def test_one_idempotency_key_serves_one_body(api, key):
    ok(api.match(key, "k"))
    first, *others = (api.create(key, seats=[{}, OPEN]).created["join_code"] for _ in range(5))
    ok(api.join(first, key, "k"))
    for code in others:
        refused(api.match(key, "k", pool=code), "idempotency_key_reused")
        refused(api.join(code, key, "k"), "idempotency_key_reused")
    refused(api.join("nonsense", key, "unspent"), "not_found")
    ok(api.join(others[0], key, "unspent"))


def test_a_rematch_is_not_in_the_pool(api, key):
    table = api.seek(key, name="Zoë")
    table.tokens |= api.seek(key).tokens
    table.act("resign", table.tokens["red"])
    again = table.rematch(table.tokens["red"])
    again.act("resign", table.tokens["yellow"])
    assert "open" in kinds(again.game)
    assert table_of(api.match(key)) not in (table.id, again.id)
    assert (verify(table.record())[0], verify(again.record())[0]) == (0, 0)
    fork = api.import_(table.record(), key, until_version=1)
    assert table_of(api.match(key)) != fork.id


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seat_count": None}, "seat_count"),
        ({"seat_count": 7}, "seat_count"),
        ({"rules": {"teams": True}}, "seat_count"),
        ({"bots_after_seconds": -1}, "bots_after_seconds"),
        ({"party_size": 3}, "party_size"),
        ({"wait_seconds": 0}, "wait_seconds"),
        ({"player_id": "player_unknown"}, "player_id"),
        ({"external_id": ""}, "external_id"),
    ],
)
def test_a_bad_request_names_its_field(api, key, body, field):
    assert (
        refused(api.match(key, **body), "invalid_request")["errors"][0]["pointer"] == f"#/{field}"
    )
