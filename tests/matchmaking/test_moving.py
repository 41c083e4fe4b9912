"""Searches that may move to another table when they are asked again."""

from itertools import permutations

import pytest

from tests.support.client import kinds, ok, refused
from tests.support.games import ms
from tests.support.parlour import Parlour, mover, put_on_ladder
from tests.support.racing import race
from tests.support.verifying import verify

FOUR = {"seat_count": 4}


def split_up(parlour, queue=FOUR):
    """A and B wait at one table, and a party of two at another."""
    parlour.set(queues={"ranked": queue})
    a, b, e, leader, friend = players = parlour.players(*"abelf")
    first, _, left = (mover(parlour, player) for player in (a, b, e))
    second = mover(parlour, leader, party_size=2)
    ok(parlour.api.join(second.created["party_code"], friend["token"]))
    left.act("leave", e["token"])
    assert first.id != second.id
    return players, first, second


@pytest.mark.parametrize("order", [*permutations([0, 1, 3, 4])][::4], ids=str)
@pytest.mark.parametrize(
    "queue",
    [FOUR, FOUR | {"rules": {"teams": True}, "ladder": "s1"}],
    ids=["plain", "ranked teams"],
)
def test_two_part_filled_tables_become_one_game_at_the_partys(parlour, queue, order):
    players, first, second = split_up(parlour, queue)
    for n in order:
        mover(parlour, players[n])
    assert (second.fetch()["status"], kinds(first.fetch())) == ("active", ["open"] * 4)
    assert [verify(table.record())[0] for table in (first, second)] == [0, 0]


def test_a_move_frees_the_old_seat_and_tells_the_feed_where_it_went(parlour):
    (a, *_), first, second = split_up(parlour)
    moved = mover(parlour, a)
    assert (moved.id, moved.created["renewed"]) == (second.id, True)
    assert parlour.api.ids("/v1/games", a["token"]) == [second.id]
    for action in ("join", "leave"):
        for response, code in (
            (first.send(action, first.tokens["red"]), "unauthorized"),
            (first.send(action, a["token"]), "forbidden"),
            (first.send(action, parlour.key, external_id="ext-a"), "invalid_request"),
        ):
            problem = refused(response, code)
            assert (problem["reason"], second.id in problem["detail"]) == ("search_moved", True)
    left = [(item["external_id"], item.get("moved_to")) for item in parlour.feed("seat_left")]
    assert left == [("ext-e", None), ("ext-a", second.id)]
    assert second.id not in str(first.events())


def test_a_repeat_of_a_move_gets_the_same_answer(parlour):
    (a, *_), _, second = split_up(parlour)
    one, again = (ok(parlour.api.match(a["token"], "k", queue="ranked")) for _ in range(2))
    assert (one, one["game"]["id"]) == (again, second.id)


def test_nobody_is_moved_by_a_join_by_time_or_after_saying_no(parlour):
    (a, b, *_), first, _ = split_up(parlour)
    parlour.api.wait(50)
    assert ok(first.send("join", a["token"]))["game"]["id"] == first.id
    assert parlour.api.seek(b["token"], queue="ranked", may_move=False).id == first.id
    assert kinds(first.fetch()).count("human") == 2


def test_those_who_may_move_come_to_one_who_may_not(parlour):
    parlour.set(queues={"ranked": FOUR | {"ladder": "s1"}})
    stays, *others = parlour.rated(a=2000, b=1000, c=1000, d=1000)
    own = parlour.api.seek(stays["token"], queue="ranked")
    assert len({mover(parlour, player).id for player in others} - {own.id}) == 1
    parlour.api.wait(20)
    assert {mover(parlour, player).id for player in others} == {own.id}


def test_the_time_waited_for_bots_is_kept(parlour):
    (a, *_), _, second = split_up(parlour, FOUR | {"bots_after_seconds": 30})
    began = ms(parlour.feed("seat_joined")[0]["at"])
    parlour.api.wait(25)
    mover(parlour, a)
    parlour.api.wait(10)
    assert ms(second.fetch()["started_at"]) == began + 30_000


def test_may_move_keeps_the_pool_and_finds_a_game_that_has_just_begun(api, key):
    token = api.sign_in(key)["token"]
    table = api.seek(token, may_move=True)
    assert "renewed" not in table.created
    assert api.seek(key).id == api.seek(token, may_move=True).id == table.id
    table.roll(token)
    assert api.seek(token, may_move=True).id != table.id


def test_a_search_with_no_player_holds_out_for_nobody_and_is_come_to(api, key):
    stays = api.seek(key, may_move=True, seat_count=3)
    assert api.seek(key, may_move=True, seat_count=3).id == stays.id


def test_searches_that_move_at_once_fill_whole_tables(two_services, redis_server, without_loops):
    queue = FOUR | {"ladder": "s1", "rating_wait_seconds": 1000}
    parlour = Parlour(two_services[0], redis_server.url, queues={"ranked": queue})
    players = parlour.players(*map(str, range(12)))
    services = without_loops(redis_server).services
    for n, player in enumerate(players):
        put_on_ladder(services, parlour.id, player, 1000 * n)

    def ask(n):
        return two_services[n % 2].seek(players[n]["token"], queue="ranked", may_move=True)

    assert len({ask(n).id for n in range(12)}) == 12
    parlour.set(queues={"ranked": queue | {"rating_wait_seconds": 0}})
    for _ in range(4):
        tables = race(12, ask)
    assert [table.fetch()["status"] for table in tables] == ["active"] * 12
    assert len({(table.id, *table.tokens) for table in tables}) == 12
    assert len(parlour.api.ids("/v1/games", parlour.key, status="active")) == 3
