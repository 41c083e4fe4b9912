"""Matchmaking's searches that lapse, and its parties."""

from collections import defaultdict

import pytest

from ludo.games.storage import reading
from ludo.matchmaking import storage
from tests.support.client import Table, kinds, new_app, ok, refused, story
from tests.support.racing import race
from tests.support.verifying import verify

TEAMS = {"seat_count": 4, "rules": {"teams": True}}
OPPOSITE = ({"red", "yellow"}, {"green", "blue"})


@pytest.mark.parametrize("pass_time", ["wait", "skip"])
def test_a_silent_seeker_lapses_and_is_not_matched_even_if_the_timer_is_late(stopped, pass_time):
    gone = stopped.seek(wait_seconds=30)
    getattr(stopped, pass_time)(30)
    later = stopped.seek()
    assert (later.id, kinds(later.game)) == (gone.id, ["human", "open"])
    assert story(later.events())[-2:] == ["seat_left red", "seat_joined red"]
    refused(gone.send("join"), "unauthorized")
    assert verify(later.record())[0] == 0


def test_asking_again_renews_a_search_and_keeps_its_first_token(stopped):
    token = stopped.sign_in()["token"]
    table = stopped.seek(token, wait_seconds=30)
    for _ in range(6):
        stopped.wait(29)
        assert stopped.seek(token, wait_seconds=30).game["version"] == table.game["version"]
    stopped.wait(29)
    assert ok(table.send("join"))["seat_token"] == table.tokens["red"]
    stopped.wait(29.999)
    assert kinds(table.fetch()) == ["human", "open"]
    stopped.wait(0.001)
    assert kinds(table.fetch()) == ["open", "open"]


def test_a_search_does_not_lapse_once_matched_and_bots_win_a_tie(stopped):
    table = stopped.seek(wait_seconds=5, bots_after_seconds=5)
    stopped.wait(30)
    assert (table.fetch()["status"], kinds(table.fetch())) == ("active", ["human", "bot"])


def test_friends_are_partners_and_strangers_cannot_take_a_kept_seat(api, key):
    lone = api.seek(key, **TEAMS)
    leader = ok(api.match(key, "once", party_size=2, **TEAMS))
    assert ok(api.match(key, "once", party_size=2, **TEAMS))["party_code"] == leader["party_code"]
    code = lone.game["join_code"]
    refused(api.join(code, color="blue"), "color_taken")
    assert ok(api.join(code))["color"] == "yellow"
    refused(api.join(code), "game_full")
    assert api.seek(key, **TEAMS).id != lone.id
    assert ok(api.get(f"/v1/join-codes/{leader['party_code']}"))["id"] == lone.id
    friend = ok(api.join(leader["party_code"].lower()))
    assert ({leader["color"], friend["color"]}, friend["game"]["status"]) == (OPPOSITE[1], "active")


def test_a_party_is_not_seated_where_it_could_not_be_a_team(api, key):
    first, *_ = (api.seek(key, **TEAMS) for _ in range(3))
    first.act("leave")
    assert kinds(first.game) == ["open", "human", "human", "open"]
    assert api.seek(key, party_size=2, **TEAMS).id != first.id


def test_a_party_code_seats_only_its_party(api, key):
    code = api.seek(key, seat_count=4, party_size=2).created["party_code"]
    ok(api.join(code))
    assert "party" in refused(api.join(code), "game_full")["detail"]


def test_kept_seats_are_freed_after_a_minute_and_bots_wait_until_then(stopped):
    table = stopped.seek(party_size=2)
    hurried = stopped.seek(seat_count=3, party_size=2, bots_after_seconds=0)
    stopped.wait(59.999)
    assert hurried.fetch()["status"] == "waiting"
    stopped.wait(0.001)
    assert kinds(hurried.fetch()) == ["human", "bot", "bot"]
    refused(stopped.join(table.created["party_code"]), "game_full")
    assert stopped.seek().id == table.id


def test_a_party_renews_together_lapses_together_and_keeps_seats_for_ten_minutes(stopped):
    token = stopped.sign_in()["token"]
    ask = {"seat_count": 4, "party_size": 3, "wait_seconds": 400}
    table = stopped.seek(token, **ask)
    stopped.wait(399)
    ok(stopped.join(table.created["party_code"]))
    stopped.wait(200)
    assert stopped.seek(token, **ask).created["party_code"] == table.created["party_code"]
    stopped.wait(1)
    assert "party_code" not in stopped.seek(token, **ask).created
    refused(stopped.join(table.created["party_code"]), "game_full")
    stopped.wait(400)
    assert kinds(table.fetch()) == ["open"] * 4


def test_a_seeker_whose_table_has_no_room_for_friends_is_told_so(api, key):
    api.seek(key, external_id="81", seat_count=3), api.seek(key, seat_count=3)
    refused(api.match(key, external_id="81", seat_count=3, party_size=3), "game_full")
    assert "party_code" in ok(api.match(key, external_id="81", seat_count=3, party_size=2))


def test_a_player_whose_table_is_all_kept_gets_no_second_seat(two_services, key):
    seats = race(8, lambda n: ok(two_services[n % 2].match(key, external_id="81", party_size=2)))
    assert len({(seat["game"]["id"], seat["party_code"]) for seat in seats}) == 1


def test_the_tables_that_parties_leave_empty_hide_nobody(stopped):
    key = new_app(stopped.redis.url)[1]
    lone = stopped.seek(key)
    stopped.wait(1)
    for _ in range(60):
        stopped.seek(key, party_size=2, wait_seconds=5)
    stopped.wait(5)
    assert stopped.seek(key).id == lone.id


def test_two_parties_meet_however_many_newer_tables_lie_between_them(stopped):
    first = stopped.seek(seat_count=4, party_size=2)
    for _ in range(60):
        stopped.wait(0.01)
        assert stopped.seek(seat_count=4, party_size=3).id != first.id
    assert stopped.seek(seat_count=4, party_size=2).id == first.id


@pytest.mark.parametrize("table", [{"seat_count": 4}, TEAMS], ids=["each alone", "teams"])
def test_sixteen_racing_searches_fill_whole_tables_and_split_no_party(two_services, key, table):
    sizes = [2, 1, 1, 2, 1, 2, 1, 1, 2, 2, 1, 1, 2, 1, 2, 2]

    def seek(n):
        seats = [ok(two_services[n % 2].match(key, party_size=sizes[n], **table))]
        if sizes[n] == 2:
            seats.append(ok(two_services[1 - n % 2].join(seats[0]["party_code"])))
        return seats

    colors_at = defaultdict(list)
    for party in race(16, seek):
        [game_id] = {seat["game"]["id"] for seat in party}
        colors = [seat["color"] for seat in party]
        assert len(party) == 1 or table is not TEAMS or set(colors) in OPPOSITE
        colors_at[game_id] += colors
    assert [len(set(colors)) for colors in colors_at.values()] == [4] * 6
    for game_id in colors_at:
        assert Table(two_services[0], {"game": {"id": game_id}}).fetch()["status"] == "active"


@pytest.mark.parametrize("table", [{"seat_count": 2}, TEAMS], ids=["another table", "the same"])
def test_a_friend_who_was_searching_alone_gives_up_that_seat(api, key, table):
    token = api.sign_in(key)["token"]
    alone = api.seek(token, **table)
    leader = api.seek(key, party_size=2, **table)
    friend = ok(api.join(leader.created["party_code"], token))
    assert {*leader.tokens, friend["color"]} in OPPOSITE or table is not TEAMS
    assert kinds(alone.fetch())[0] == "open"
    assert api.ids("/v1/games", token) == [leader.id]
    assert ok(api.join(leader.created["party_code"], token))["color"] == friend["color"]


def test_someone_who_has_waited_long_can_still_bring_a_friend(stopped):
    token = stopped.sign_in()["token"]
    stopped.seek(token)
    stopped.wait(3600)
    assert ok(stopped.join(stopped.seek(token, party_size=2).created["party_code"]))


def overtake(intercept, intruder):
    """Runs it once, after a search has read its pool and before it reads the tables."""
    read_many, intruders = reading.read_many, [intruder]

    def overtaken(*arguments):
        if intruders:
            intruders.pop()()
        return read_many(*arguments)

    intercept(reading, "read_many", overtaken)


def test_a_search_chooses_again_if_another_table_has_changed_since_it_looked(stopped, intercept):
    older, *_ = (stopped.seek(seat_count=4) for _ in range(3))
    stopped.wait(1)
    newer = stopped.seek(seat_count=4, party_size=2)
    older.act("leave")  # so each has two seats free, and the older would be chosen
    overtake(intercept, lambda: ok(stopped.join(newer.game["join_code"])))
    assert stopped.seek(seat_count=4).id == newer.id


def test_a_search_opens_no_table_if_one_filled_and_another_opened_as_it_looked(
    stopped, intercept, monkeypatch
):
    monkeypatch.setattr(storage, "LONGEST_TURN_WAIT_SECONDS", 0)  # as if on other workers
    stopped.seek()
    tables = []
    overtake(intercept, lambda: tables.extend(stopped.seek().id for _ in range(2)))
    assert stopped.seek().id == tables[1] != tables[0]
