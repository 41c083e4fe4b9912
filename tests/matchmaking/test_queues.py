"""Changing and listing an app's queues, and ladders that begin anew."""

from datetime import datetime

import pytest

from tests.support.client import ok, refused
from tests.support.parlour import RANKED


def put(parlour, name, **queue):
    return parlour.api.put(f"/v1/app/queues/{name}", queue, parlour.key)


def listed(parlour, token=None):
    return {q["name"]: q for q in ok(parlour.api.get("/v1/queues", token or parlour.key))["items"]}


def test_one_queue_changes_and_the_others_stay(parlour):
    api, odd = parlour.api, "a/b c"
    assert ok(put(parlour, odd, seat_count=3))["seat_count"] == 3
    shown = ok(put(parlour, odd, seat_count=4, auto_move=True))
    queues = {"ranked": RANKED, odd: {"seat_count": 4, "auto_move": True}}
    assert (ok(api.get("/v1/app", parlour.key))["queues"], listed(parlour)[odd]) == (queues, shown)
    assert api.delete(f"/v1/app/queues/{odd}", parlour.key).status_code == 204
    refused(api.delete(f"/v1/app/queues/{odd}", parlour.key), "not_found")
    refused(api.match(parlour.key, queue=odd), "invalid_request")
    assert list(listed(parlour)) == ["ranked"]


def test_an_app_has_at_most_64_queues_with_names_of_64_characters(parlour):
    parlour.set(queues={str(n): RANKED for n in range(64)})
    assert "64 queues" in refused(put(parlour, "more", **RANKED), "invalid_request")["detail"]
    ok(put(parlour, "63", seat_count=3))
    assert "name" in refused(put(parlour, "x" * 65, **RANKED), "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("queue", "field"),
    [
        ({"entry": "members"}, "entry"),
        ({"ladder_period": "year"}, "ladder_period"),
        ({"ladder_period": "week", "ladder": None}, "ladder_period"),
        ({"ladder_period": "day", "ladder": "x" * 54}, "ladder"),
        ({"rating_wait_seconds": -1}, "rating_wait_seconds"),
        ({"may_move": True}, "may_move"),
    ],
    ids=str,
)
def test_a_bad_queue_names_its_field(parlour, queue, field):
    [error] = refused(put(parlour, "q", **RANKED | queue), "invalid_request")["errors"]
    assert error["pointer"] == f"#/{field}"


def test_the_list_shows_what_is_played_and_hides_metadata_from_players(parlour):
    ok(put(parlour, "q", **RANKED, metadata={"stake": "10"}, time_limit_seconds=480, pools=["eu"]))
    [asha] = parlour.players("Asha")
    game = parlour.api.seek(asha["token"], queue="q").game
    own, apps = listed(parlour, asha["token"])["q"], listed(parlour)["q"]
    assert apps == own | {"metadata": {"stake": "10"}} != own
    shared = ("rules", "clock", "ladder", "time_limit_seconds", "auto_move")
    assert [own[name] for name in shared] == [game[name] for name in shared]
    assert (own["entry"], own["rating_wait_seconds"], own["pools"]) == ("anyone", 20, ["eu"])


def test_waiting_counts_people_in_every_pool_until_they_play_or_go(parlour):
    parlour.set(queues={"a": {"seat_count": 3}, "ab": {"seat_count": 3}})
    api, key = parlour.api, parlour.key

    def waiting():
        return [queue["waiting"] for queue in listed(parlour).values()]

    tables = [api.seek(key, queue="a", pool=str(n)) for n in range(5)]
    api.seek(key, queue="ab", party_size=2), api.seek(key, queue="a", pool="0"), api.seek(key)
    assert waiting() == [6, 1]
    api.seek(key, queue="a", pool="0"), tables[1].act("leave")
    assert waiting() == [3, 1]
    api.wait(60)
    assert waiting() == [0, 0]


@pytest.mark.parametrize(
    ("period", "midnight", "before", "after"),
    [
        ("day", "2101-01-01", "s-2100-12-31", "s-2101-01-01"),
        ("week", "2101-01-03", "s-2100-W52", "s-2101-W01"),
        ("month", "2101-02-01", "s-2101-01", "s-2101-02"),
    ],
)
def test_a_game_is_on_the_ladder_of_its_start(parlour, period, midnight, before, after):
    api, players = parlour.api, parlour.players(*"abcd")
    ok(put(parlour, "ranked", seat_count=2, ladder="s", ladder_period=period))
    api.now = round(datetime.fromisoformat(f"{midnight}T00:00Z").timestamp() * 1000) - 1
    early, waiting = parlour.match(*players[:2]), parlour.match(players[2])
    assert [waiting.game["ladder"], listed(parlour)["ranked"]["ladder"]] == [before] * 2
    api.skip(0.001)
    late = parlour.match(players[3])
    assert (late.id, listed(parlour)["ranked"]["ladder"]) == (waiting.id, after)
    for table, ladder, own in ((early, before, players[:2]), (late, after, players[2:])):
        table.act("resign", own[1]["token"])
        assert table.game["ladder"] == parlour.results(own[0])[0]["ladder"] == ladder
        assert [row["name"] for row in parlour.ladder(ladder)] == [p["name"] for p in own]
    assert "ladder" not in early.rematch(parlour.key).game
