import random
from uuid import uuid4

import httpx
import pytest

from ludo.game.faults import MAX_PENDING_FAULTS, Fault
from ludo.http import acting_out as acting
from tests.support.client import ok, refused, story
from tests.support.racing import race


def inject(table, *faults, **options):
    """Those that are now pending."""
    return ok(table.send("test/faults", table.host, faults=faults, **options))["faults"]


@pytest.fixture
def table(api):
    return api.create(seats=2, test={"dice": [6, 2]})


@pytest.mark.parametrize("code", ["unavailable", "rate_limited"])
def test_a_refusal_changes_nothing_and_is_not_remembered(table, code):
    inject(table, code)
    response = table.send("roll", key="once")
    refused(response, code)
    assert (response.headers["Retry-After"], table.fetch()["version"]) == ("1", 3)
    again = table.send("roll", key="once")
    assert story(ok(again)["events"]) == ["rolled red 6"]
    assert "Idempotent-Replayed" not in again.headers


def test_a_slow_action_is_made_before_the_wait(table, intercept):
    waits = []
    intercept(acting, "sleep", lambda s: waits.append((s, table.fetch()["version"])))
    inject(table, "slow")
    assert story(table.roll()) == ["rolled red 6"]
    assert waits == [(3, 4)]


def test_a_lost_reply_closes_the_connection_and_retries_meet_faults_too(two_workers):
    table = two_workers.create(seats=2, test={"dice": [6]})
    inject(table, "lose_reply", "unavailable", "lose_reply")
    with pytest.raises(httpx.RemoteProtocolError):
        table.send("roll", key="once")
    assert table.fetch()["version"] == 4
    refused(table.send("roll", key="once"), "unavailable")
    with pytest.raises(httpx.RemoteProtocolError):
        table.send("roll", key="once")
    again = table.send("roll", key="once")
    assert story(ok(again)["events"]) == ["rolled red 6"]
    assert again.headers["Idempotent-Replayed"] == "true"
    log = [line for line in two_workers.service.output().splitlines() if table.id in line]
    assert sum('"fault":"lose_reply"' in line for line in log) == 2
    assert "Traceback" not in two_workers.service.output()


def test_faults_stay_out_of_the_metrics(api, table):
    def counted():
        return [line for line in api.get("/metrics").text.splitlines() if 'status="429"' in line]

    before = counted()
    inject(table, "rate_limited")
    refused(table.send("roll"), "rate_limited")
    assert counted() == before


def test_only_a_roll_or_move_that_would_be_made_meets_one(table):
    assert inject(table, "unavailable", key="add") == inject(table, "unavailable", key="add")
    refused(table.send("roll", "seat_guess"), "unauthorized")
    refused(table.send("roll", table.tokens["yellow"]), "not_your_turn")
    refused(table.send("roll", expected_version=1), "version_conflict")
    refused(table.send("move", piece=0), "roll_expected")
    table.act("resume")
    assert inject(table, "Slow ") == ["unavailable", "slow"]


def test_each_is_met_once_by_requests_that_race(table):
    inject(table, *["unavailable"] * 5)
    replies = race(8, lambda _: table.send("roll", table.host))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, *[503] * 5]


def test_only_a_test_game_has_them_and_they_do_not_pass_on(api, table):
    real = api.create(seats=2)
    problem = refused(real.send("test/faults", real.host, faults=["slow"]), "forbidden")
    assert "test game" in problem["detail"]
    inject(table, "unavailable")
    assert inject(api.import_(table.record())) == []
    table.act("abort", table.host)
    assert inject(table) == ["unavailable"]
    assert inject(table.rematch(table.tokens["red"])) == []


def test_bad_faults_are_named(table):
    problem = refused(table.send("test/faults", table.host, faults=["fire"]), "invalid_request")
    assert "lose_reply" in problem["detail"]
    inject(table, *["slow"] * MAX_PENDING_FAULTS)
    problem = refused(table.send("test/faults", table.host, faults=["slow"]), "invalid_request")
    assert "1001 faults pending" in problem["detail"]


def test_a_client_that_retries_makes_each_action_once(two_services):
    api, chance, met = two_services[0], random.Random(17), []
    setup = {"seats": 2, "rules": {"preset": "points"}, "test": {"seed": "faults"}}
    calm, table = api.create(**setup), api.create(**setup)
    calm.play_out()
    heard = list(table.created["events"])
    while turn := table.game.get("turn"):
        faults = chance.choices(list(Fault), [10, 10, 10, 1], k=chance.choice([0, 0, 1, 3]))
        met += inject(table, *faults)
        body = {"expected_version": table.game["version"]}
        body |= {"piece": min(table.legal_pieces)} if turn["legal_moves"] else {}
        path, token = f"{table.path}/{turn['phase']}", table.tokens[turn["color"]]
        result = with_retries(api, path, body, token, most=len(faults) + 1)
        table.game, heard = result["game"], heard + result["events"]
    assert set(met) == set(Fault)
    assert heard == table.events()
    assert story(heard) == story(calm.events())


def with_retries(api, path, body, token, most):
    """As docs/protocol.md says, but with no pauses. It gives up on a slow reply."""
    key = str(uuid4())
    while most:
        try:
            response = api.post(path, body, token, key, timeout=0.5)
        except httpx.TimeoutException:
            continue  # not counted, since a busy machine can be as slow
        except httpx.TransportError:
            response = None
        if response is not None and response.status_code not in (429, 503):
            return ok(response)
        most -= 1
    raise AssertionError("There were more failures than faults.")
