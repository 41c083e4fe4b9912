"""Most allowances here are so small that no unit comes back while a test runs."""

import time
from functools import partial
from ipaddress import ip_network
from itertools import count
from uuid import uuid4

import httpx
import pytest

from ludo import context
from ludo.store import allowances
from tests.support.client import Api, new_app, ok, refused
from tests.support.racing import race
from tests.support.redis_server import free_port
from tests.support.stream import Stream, is_turned_away
from tests.support.waiting import wait_until

OPEN = [{"kind": "open"}] * 4
WRONG = "AAAAAAAA"
TIGHT = {
    "rate_limits": True,
    "creates_per_minute": 2,
    "wrong_codes_per_minute": 2,
    "public_joins_per_minute": 2,
    "costly_requests_per_minute": 2,
    "app_limit_factor": 2,
    "max_streams_per_caller": 2,
}
_hosts = count(1)


def new_address():
    return f"2001:db8:{next(_hosts):x}::1"


def from_elsewhere(api):
    """A client of the same service in this process, at an address that has spent nothing."""
    other = Api(app := api.http._transport.app)
    other.http._transport = httpx.WSGITransport(app, remote_addr=new_address())
    return other


@pytest.fixture
def limited(make_api):
    return lambda **settings: from_elsewhere(make_api(**TIGHT | settings))


def allowed(request, most=30):
    """How many times the request is answered before it is limited."""
    for done in range(most):
        if (response := request()).status_code == 429:
            return done
        assert response.is_success or response.json()["code"] == "not_found", response.text
    return most


def creates(api, token=None, **options):
    return allowed(lambda: api.post("/v1/games", token=token, **options))


def guest_of(api):
    return ok(from_elsewhere(api).post("/v1/players"), 201)["player_token"]


def test_each_credential_has_an_allowance_wherever_it_calls_from(limited, api, redis_server):
    here, key = limited(), new_app(redis_server.url)[1]
    player = ok(api.post("/v1/players", {"external_id": "81"}, key), 201)["player_token"]
    tokens = (None, key, new_app(redis_server.url)[1], player, guest_of(here))
    assert [creates(here, token) for token in tokens] == [2, 4, 4, 2, 2]
    elsewhere = from_elsewhere(here)
    assert [creates(elsewhere, token) for token in tokens] == [2, 0, 0, 0, 0]


def test_more_guests_buy_only_so_much_and_a_refusal_costs_nothing(limited, monkeypatch):
    monkeypatch.setattr(context, "GUESTS_AT_AN_ADDRESS", 2)
    api = limited()
    guests = [guest_of(api) for _ in range(3)]
    assert [creates(api, guest) for guest in guests] == [2, 2, 0]
    assert creates(from_elsewhere(api), guests[-1]) == 2


def test_a_guest_is_told_the_longer_of_its_two_waits(limited, intercept):
    api = limited()
    guest = guest_of(api)
    waits = iter([7, 20])
    intercept(allowances, "spend", lambda *_: next(waits))
    assert api.post("/v1/games", token=guest).headers["Retry-After"] == "20"


def test_an_unknown_credential_counts_as_its_address(limited, api):
    here, path = limited(), f"{api.create().path}/record"
    assert allowed(lambda: here.get(path, f"seat_{uuid4().hex}")) == 1
    refused(here.get(path, f"key_{uuid4().hex}"), "rate_limited")


@pytest.mark.parametrize(("trusted", "expected"), [("2001:db8::/32", 30), ("10.0.0.0/8", 2)])
def test_only_a_trusted_proxy_can_say_who_calls(limited, trusted, expected):
    api = limited(trusted_proxies=(ip_network(trusted),))
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in count(1))
    assert allowed(lambda: api.post("/v1/games", headers=next(claims))) == expected


def test_two_processes_share_an_allowance(two_workers, make_api, private_redis, monkeypatch):
    """The other has no sweepers, so that it attends to nothing in that Redis."""
    monkeypatch.setattr("ludo.server.loops.start_work", lambda _: None)
    address = new_address()
    other = make_api(redis_url=private_redis.url, rate_limits=True)
    other.http._transport.remote_addr = address

    def guess(n):
        spoofed = {"X-Forwarded-For": f"192.0.2.{n}, {address}"}
        return two_workers.post("/v1/games/join", {"join_code": WRONG}, headers=spoofed)

    # Guesses that race can overdraw the allowance, and then leave it in debt.
    assert sum(reply.status_code == 404 for reply in race(16, guess)) >= 10
    assert allowed(lambda: other.join(WRONG)) < 5


@pytest.mark.parametrize("what", ["game", "import", "player", "table", "rematch", "webhook"])
def test_all_creating_is_limited_and_a_repeat_is_free(limited, api, redis_server, what):
    here = limited(
        app_limit_factor=1, costly_requests_per_minute=100, webhook_allow=(ip_network("127.0.0.1"),)
    )
    key = new_app(redis_server.url)[1]

    def ended():
        table = api.create(key, seats=2)
        table.act("abort", key)
        return table.path

    draw = {
        "game": lambda: ("/v1/games", {}),
        "import": lambda: ("/v1/games/import", {"record": api.create().record()}),
        "player": lambda: ("/v1/players", {}),
        "table": lambda: ("/v1/matchmaking", {"seat_count": 2}),
        "rematch": lambda: (f"{ended()}/rematch", {"color": "red"}),
        # The app has no games, so nothing is sent.
        "webhook": lambda: ("/v1/webhooks", {"url": f"http://127.0.0.1:{free_port()}"}),
    }[what]
    first = draw()
    for _ in range(3):
        assert here.post(*first, key, "first").is_success
    assert allowed(lambda: here.post(*draw(), key)) == 1
    assert here.post(*first, key, "first").headers["Idempotent-Replayed"] == "true"


def test_wrong_codes_shut_out_right_ones_which_cost_nothing_themselves(limited, api):
    here, code = limited(), api.create(seats=OPEN).created["join_code"]
    for _ in range(3):
        ok(here.join(code))
    for wrong in ("no code at all", "", "0000OOOO", WRONG, WRONG):
        refused(here.join(wrong), "not_found")
    for typed in (WRONG, code):
        assert "join codes" in refused(here.join(typed), "rate_limited")["detail"]
    ok(from_elsewhere(here).join(code))


def test_retry_after_is_the_time_until_a_unit_is_back(limited):
    api, began = limited(), time.monotonic()
    creates(api)
    creates(api)  # being refused does not put it off
    wait = int(api.post("/v1/games").headers["Retry-After"])
    assert 30 - (time.monotonic() - began) <= wait <= 30


def test_a_caller_who_waits_that_long_is_served(limited, api):
    here, path = limited(costly_requests_per_minute=300), f"{api.create().path}/record"
    refusal = wait_until(lambda: (reply := here.get(path)).status_code == 429 and reply, 60)
    time.sleep(int(refusal.headers["Retry-After"]))
    ok(here.get(path))


def test_a_caller_with_nothing_left_plays_a_whole_game(limited):
    api = limited()
    table = api.create(rules={"preset": "beads", "pieces": 2}, seats=2, test={"seed": "limits"})
    for request in (
        lambda: api.post("/v1/games"),
        lambda: api.join(WRONG),
        lambda: api.get("/v1/lobby"),
    ):
        assert allowed(request) <= 2
    with Stream(api, table.id), Stream(api, table.id):
        assert is_turned_away(api, table.id)
        assert table.play_out()["status"] == table.fetch()["status"] == "finished"
        assert len(table.events()) > 50


def test_a_caller_holds_only_so_many_streams_and_long_polls(limited):
    api = limited()
    table = api.create()
    with Stream(api, table.id):
        with Stream(api, table.id):
            assert is_turned_away(api, table.id)
            poll = api.get(f"{table.path}/events", after=table.game["version"], wait=1)
            assert "2 streams" in refused(poll, "rate_limited")["detail"]
            with Stream(from_elsewhere(api), table.id) as anothers:
                assert anothers.message()
        with Stream(api, table.id) as again:
            assert again.message()


def test_limits_can_be_switched_off(limited):
    api = limited(rate_limits=False, max_streams_per_caller=1)
    table = api.create()
    assert creates(api) == allowed(lambda: api.join(WRONG)) == 30
    assert allowed(lambda: api.get("/v1/lobby")) == 30
    with Stream(api, table.id), Stream(api, table.id) as second:
        assert second.message()


def test_over_maxmemory_limits_hold(limited, own_redis):
    api = limited(redis_url=own_redis.url)
    api.create()
    own_redis.client.config_set("maxmemory", 1)
    assert "no room" in refused(api.post("/v1/games"), "unavailable")["detail"]
    assert allowed(lambda: api.join(WRONG)) == 2
    spent = own_redis.client.keys("*allowance*")
    assert [0 < own_redis.client.ttl(key) <= 60 for key in spent] == [True, True]


def test_a_join_is_repeated_even_when_its_address_has_guessed_too_often(limited, api):
    here, key = limited(), str(uuid4())
    code, other = (api.create(seats=OPEN).created["join_code"] for _ in range(2))
    token = ok(here.join(code, key=key))["seat_token"]
    assert allowed(lambda: here.join(WRONG)) == 2
    assert ok(here.join(code, key=key))["seat_token"] == token
    twice = str(uuid4())  # a guess that is sent twice is still no repeat
    assert {r.status_code for r in race(8, lambda _: here.join(other, key=twice))} == {429}


def test_an_import_is_repeated_even_when_the_costly_allowance_is_spent(limited, api):
    here, key, body = limited(), str(uuid4()), {"record": api.create().record()}
    token = ok(here.post("/v1/games/import", body, key=key), 201)["host_token"]
    allowed(lambda: here.get("/v1/lobby", limit=1))
    refused(here.post("/v1/games/import", body, key=str(uuid4())), "rate_limited")
    assert ok(here.post("/v1/games/import", body, key=key), 201)["host_token"] == token
    assert allowed(lambda: here.post("/v1/games/import", body, key=key)) == 1


def test_a_hundred_guests_sign_up_and_play_from_one_address_under_the_defaults(make_api):
    school, pool = from_elsewhere(make_api(rate_limits=True)), str(uuid4())
    for guest in [school.sign_in() for _ in range(100)]:
        ok(school.match(guest["token"], pool=pool))
    school.create()


def test_an_image_fetcher_has_the_allowance_of_a_crowd(limited, api):
    fetcher, path = limited(), f"{api.create().path}/board.svg"
    assert allowed(lambda: fetcher.get(path)) == 2 * context.GUESTS_AT_AN_ADDRESS
    ok(fetcher.get("/v1/lobby", limit=1))


def test_one_caller_takes_only_so_many_seats_of_listed_games(limited, api):
    here = limited()
    tables = [api.create(seats=OPEN, listed=True) for _ in range(4)]
    codes = (table.created["join_code"] for table in tables)
    assert allowed(lambda: here.join(next(codes))) == 2
    assert tables[2].fetch()["version"] == tables[2].game["version"]
    ok(here.join(api.create(seats=OPEN).created["join_code"]))
    for table in tables:
        api.request("DELETE", table.path, table.host)


def bots_on_a_manual_clock(api):
    test = {"seed": "longer", "manual_clock": True}
    return api.create(seats=[{"kind": "bot", "level": "easy"}] * 4, bot_delay_ms=1, test=test)


@pytest.fixture(scope="module")
def long_game(api):
    table = bots_on_a_manual_clock(api)
    table.act("test/clock", table.host, key="once", advance_seconds=60)
    assert 1000 < table.game["version"] < 1500
    return table


@pytest.mark.parametrize(("route", "units"), [("record", 7), ("events?limit=5000", 2)])
def test_reading_a_long_log_costs_by_its_length(limited, long_game, route, units):
    here = limited(costly_requests_per_minute=8)
    assert allowed(lambda: here.get(f"{long_game.path}/{route}")) == 8 // units


def test_a_long_repeat_costs_by_its_length(limited, long_game):
    here, path = limited(costly_requests_per_minute=4), f"{long_game.path}/test/clock"
    assert allowed(lambda: here.post(path, {"advance_seconds": 60}, long_game.host, "once")) == 2
    ok(here.get("/v1/lobby"))


def test_a_stream_pays_for_its_backlog_and_is_told_to_come_back(limited, long_game):
    here = limited(costly_requests_per_minute=1)
    lines = here.http.get(f"{long_game.path}/stream?after=0").text.splitlines()
    assert [line for line in lines if line.startswith("id:")] == ["id: 500", "id: 1000"]
    assert lines[-3].startswith("retry:")


def test_advancing_a_clock_stops_once_the_allowance_is_spent(limited, api):
    table = bots_on_a_manual_clock(api)
    path, body = f"{table.path}/test/clock", {"advance_seconds": 60}
    refused(limited(costly_requests_per_minute=20).post(path, body, table.host), "rate_limited")
    assert table.fetch()["version"] == table.game["version"]
    ok(limited(costly_requests_per_minute=80).post(path, body, table.host))


def test_changes_that_have_no_event_are_costly(limited, api):
    here, table = limited(), api.create(test={})
    assert allowed(lambda: here.post(f"{table.path}/test/dice", {"dice": [1]}, table.host)) == 2


def test_a_long_script_of_dice_costs_by_its_length(limited, api):
    dice, table = [1] * 200, api.create(test={})
    for path, body, token in [
        ("/v1/games", {"test": {"dice": dice}}, None),
        (f"{table.path}/test/dice", {"dice": dice}, table.host),
    ]:
        here = limited(creates_per_minute=30, costly_requests_per_minute=45)
        assert allowed(partial(here.post, path, body, token)) == 2


def test_taking_and_leaving_a_seat_is_limited(limited, api):
    here, table = limited(joins_per_minute=3), api.create(seats=OPEN)

    def take_and_leave():
        if (joined := here.join(table.created["join_code"])).is_success:
            ok(here.post(f"{table.path}/leave", {}, joined.json()["seat_token"]))
        return joined

    assert allowed(take_and_leave) == 3


def test_declining_and_retaking_a_seat_in_a_rematch_is_limited(limited, api):
    here, table = limited(joins_per_minute=3), api.create(seats=2)
    table.act("resign")
    again = table.rematch(token := table.tokens["red"])

    def leave_and_return():
        again.act("leave", token)
        return here.post(f"{table.path}/rematch", {}, token)

    assert allowed(leave_and_return) == 3


@pytest.mark.parametrize("by_code", [True, False])
def test_asking_again_for_a_seat_is_limited_and_then_stores_nothing(limited, own_redis, by_code):
    here = limited(joins_per_minute=3, costly_requests_per_minute=3000, redis_url=own_redis.url)
    table = here.create(token := guest_of(here), seats=[{}, OPEN[0]])

    def ask():
        if by_code:
            return here.join(table.created["join_code"], token, str(uuid4()))
        return table.send("join", token, str(uuid4()))

    def stored():
        servers = getattr(own_redis, "servers", [own_redis])
        return {key for s in servers for key in s.client.keys("*") if b":allowance:" not in key}

    assert allowed(ask) == 3
    before = stored()
    assert (allowed(ask), stored()) == (0, before)


def test_renewing_a_search_has_the_allowance_of_a_crowd(limited):
    here = limited(joins_per_minute=2, costly_requests_per_minute=3000)
    table = here.seek(pool=str(uuid4()), wait_seconds=60)
    assert allowed(lambda: table.send("join", table.tokens["red"])) == 10


def test_an_app_key_seats_any_number(limited, redis_server):
    here, key = limited(joins_per_minute=1, app_limit_factor=1), new_app(redis_server.url)[1]
    table = here.create(key, seats=OPEN)
    assert [table.join(token=key)["color"] for _ in range(4)][-1] == "blue"
