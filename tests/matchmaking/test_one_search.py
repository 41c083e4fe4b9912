"""A player has one search in their app's queues: the newest."""

from itertools import permutations

import pytest

from ludo.store import messages
from tests.support.client import kinds, ok
from tests.support.parlour import Parlour
from tests.support.racing import race
from tests.support.waiting import wait_until

QUEUES = {name: {"seat_count": 3} for name in "abcdef"}


def searches(parlour, player):
    return parlour.api.ids("/v1/games", player["token"], status="waiting")


def seek(parlour, player, queue):
    parlour.api.skip(0.001)
    return parlour.api.seek(player["token"], queue=queue)


@pytest.fixture
def asha(parlour):
    parlour.set(queues=QUEUES)
    return parlour.players("Asha")[0]


@pytest.fixture
def delayed(intercept):
    """The jobs that requests would have run before answering."""
    jobs = []
    intercept(messages, "try_now", lambda _, urgent: jobs.extend(urgent))
    return jobs


def test_a_player_with_over_200_games_in_play_holds_one_search(parlour, asha):
    first = seek(parlour, asha, "a")
    for _ in range(210):
        parlour.api.create(parlour.key, seats=[{"player_id": asha["id"]}, {}])
    second = seek(parlour, asha, "b")
    assert (searches(parlour, asha), kinds(first.fetch())) == ([second.id], ["open"] * 3)


@pytest.mark.parametrize("queues", ["abc", "aba"])
@pytest.mark.parametrize("order", [*permutations(range(3))], ids=str)
def test_the_newest_stays_in_whatever_order_the_jobs_run(parlour, asha, delayed, order, queues):
    tables = [seek(parlour, asha, queue) for queue in queues[:2]]
    if queues == "aba":
        tables[0].act("leave")
    tables.append(seek(parlour, asha, queues[2]))
    assert (len(delayed), len({table.id for table in tables})) == (3, len({*queues}))
    for n in order:
        messages.attend(parlour.api.services, delayed[n])
    assert searches(parlour, asha) == [tables[2].id]


@pytest.mark.parametrize("guest_searches", ["before", "between", "after"])
def test_a_guest_and_the_placeholder_whom_they_replace_keep_one_search(parlour, guest_searches):
    parlour.set(queues=QUEUES)
    api, guest = parlour.api, parlour.api.sign_in(parlour.key)
    if guest_searches == "before":
        seek(parlour, guest, "a")
    api.skip(0.001)
    newest = api.seek(parlour.key, queue="b", external_id="81")
    if guest_searches == "between":
        newest = seek(parlour, guest, "a")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, parlour.key))
    if guest_searches == "after":
        newest = seek(parlour, guest, "a")
    api.wait(10)
    assert searches(parlour, guest) == [newest.id]


def test_a_late_job_does_not_take_a_player_out_of_a_game_that_has_begun(parlour, asha, delayed):
    first, second = (seek(parlour, asha, queue) for queue in "ab")
    parlour.match(*parlour.players("Ben", "Cy"), queue="a")
    parlour.api.wait(10)
    assert (searches(parlour, asha), kinds(first.fetch())) == ([second.id], ["human"] * 3)
    assert first.fetch(asha["token"])["my_colors"] == ["red"]


def test_of_searches_that_race_one_stays(two_services, redis_server):
    parlour = Parlour(two_services[0], redis_server.url, queues=QUEUES)
    for player in parlour.players(*"vwxyz"):
        tables = race(
            6, lambda n, p=player: two_services[n % 2].seek(p["token"], queue="abcdef"[n])
        )
        wait_until(lambda p=player: len(searches(parlour, p)) == 1, what="one search")
        newest = max(tables, key=lambda table: (table.created["events"][-1]["at"], table.id))
        assert searches(parlour, player) == [newest.id]
        newest.act("leave")


@pytest.mark.parametrize("ended_by", ["leave", "resign"])
def test_a_search_that_has_ended_displaces_none_whose_shard_has_a_slower_clock(
    parlour, asha, ended_by
):
    first = seek(parlour, asha, "a")
    if ended_by == "resign":
        parlour.match(*parlour.players("Ben", "Cy"), queue="a")
    first.act(ended_by, asha["token"])
    parlour.api.skip(-1)
    second = seek(parlour, asha, "b")
    assert searches(parlour, asha) == [second.id]
    parlour.api.skip(2)
    third = seek(parlour, asha, "c")
    assert searches(parlour, asha) == [third.id]


def test_a_placeholders_search_that_has_ended_does_not_displace_the_guests(parlour):
    parlour.set(queues=QUEUES)
    api, guest = parlour.api, parlour.api.sign_in(parlour.key)
    own = seek(parlour, guest, "a")
    api.skip(0.001)
    api.seek(parlour.key, queue="b", external_id="81").act("leave")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, parlour.key))
    api.wait(10)
    assert searches(parlour, guest) == [own.id]


def test_a_guest_who_waits_at_the_same_table_as_their_placeholder_keeps_one_seat(parlour):
    parlour.set(queues={"a": {"seat_count": 3, "ladder": "s1"}})
    api, guest = parlour.api, parlour.api.sign_in(parlour.key)
    api.seek(parlour.key, queue="a", external_id="81")
    table = seek(parlour, guest, "a")
    own = table.fetch(guest["token"])["my_colors"]
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, parlour.key))
    api.wait(10)
    game = table.fetch(guest["token"])
    assert (game["my_colors"], kinds(game).count("open")) == (own, 2)
    parlour.match(*parlour.players("Ben", "Cy"), queue="a")
    assert (table.fetch()["status"], table.fetch()["is_rated"]) == ("active", True)
