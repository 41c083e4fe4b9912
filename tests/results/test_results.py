"""Players' results and totals, and ladders."""

from collections import Counter
from itertools import pairwise

import pytest

from ludo.players.storage import find_player
from tests.support.client import ok, refused
from tests.support.parlour import RANKED
from tests.support.records import BOT, INVITED, OPEN


def seats_of(*players):
    return [{"player_id": player["id"]} for player in players]


def changes(parlour, *players):
    parlour.api.wait(0)
    return [parlour.results(player)[0].get("rating_change") for player in players]


def test_a_result_outlasts_its_game_even_one_deleted_at_once(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    table = api.create(asha["token"], seats=[{}, OPEN, BOT], rules={"pieces": 1}, auto_move=True)
    table.join(token=ben["token"])
    table.play_out()
    events = table.events()
    assert api.delete(table.path, parlour.key).status_code == 204
    [result] = parlour.results(asha)
    won = table.game["winners"] == ["red"]
    assert (result["game_id"], result["won"], result["place"]) == (table.id, won, 1 if won else 2)
    assert result["finished_at"] == table.game["finished_at"]
    assert [(o["kind"], o.get("name"), o.get("external_id")) for o in result["opponents"]] == [
        ("human", "Ben", "ext-Ben"),
        ("bot", None, None),
    ]
    assert ben["id"] not in str(parlour.results(asha, asha["token"]))
    own = [event for event in events if event.get("color") == "red"]
    faces = Counter(event["die"] for event in own if "die" in event)
    assert parlour.stats(asha) == {
        "games_played": 1,
        "games_won": won,
        "games_tied": 0,
        "captures": sum(len(event.get("captures", ())) for event in own),
        "no_shows": 0,
        "dice": [faces[face] for face in range(1, 7)],
        "ratings": {},
    }


def test_only_the_last_200_results_are_kept_and_they_page(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    ids = []
    for _ in range(201):
        ids.append((table := api.create(asha["token"], seats=[{}, BOT])).id)
        table.act("resign")
        api.wait(0.001)
    assert [result["game_id"] for result in parlour.results(asha)] == ids[:0:-1]
    first = ok(api.get("/v1/players/me/results", asha["token"], limit=150))
    rest = ok(api.get("/v1/players/me/results", asha["token"], cursor=first["next_cursor"]))
    assert (first["items"] + rest["items"], "next_cursor" in rest) == (parlour.results(asha), False)


def test_no_shows_count_against_just_the_absent(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    parlour.api.create(parlour.key, seats=seats_of(asha, ben), ladder="s1")
    seats = [seats_of(asha)[0] | INVITED, *seats_of(ben)]
    parlour.api.create(parlour.key, seats=seats, start_by={"seconds": 60})
    parlour.api.wait(60)
    assert [parlour.stats(player)["no_shows"] for player in (asha, ben)] == [2, 0]
    assert parlour.results(asha) == parlour.ladder() == []


def test_a_rated_game_moves_both_players(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    parlour.beat(asha, ben)
    one_game = {"games": 1, "provisional": True}
    assert parlour.ladder(token=ben["token"]) == [
        {"rank": 1, "player_id": asha["id"], "name": "Asha", "rating": 1083, **one_game},
        {"rank": 2, "player_id": ben["id"], "name": "Ben", "rating": 917, **one_game},
    ]
    assert (changes(parlour, asha, ben), parlour.stats(ben)["ratings"]) == ([83, -83], {"s1": 917})


def test_whoever_left_or_ended_as_a_bot_ranks_last(parlour):
    players = parlour.players(*"abc")
    table = parlour.api.create(
        parlour.key, seats=seats_of(*players), ladder="s1", bot_delay_ms=9000
    )
    table.act("seats/red/bot", parlour.key)
    table.act("resign", table.tokens["green"])
    table.act("resign", table.tokens["yellow"])
    assert table.game["winners"] == ["red"]
    first_to_go, _, last_to_go = changes(parlour, *players)
    assert first_to_go < last_to_go == 0


def test_a_weak_player_gains_nothing_by_leaving_among_strong_ones(parlour):
    weak, *strong = parlour.players(*"abcd")
    for winner in strong * 2:
        parlour.beat(winner, weak)
    table = parlour.api.create(parlour.key, seats=seats_of(weak, *strong), ladder="s1")
    for color in ("green", "yellow", "red"):
        table.act("resign", table.tokens[color])
    assert changes(parlour, weak) == [0]


def test_nobody_can_spoil_or_fake_a_ranked_game_with_an_anonymous_seat(parlour):
    parlour.set(queues={"ranked": RANKED | {"seat_count": 3, "max_party_size": 2}})
    table = parlour.api.seek(parlour.players("Asha")[0]["token"], queue="ranked", party_size=2)
    refused(parlour.api.join(table.created["party_code"]), "forbidden")


def test_a_bots_win_is_no_gain_for_its_seat(parlour):
    players = parlour.players(*"abc")
    body = {"rules": {"pieces": 1}, "auto_move": True}
    table = parlour.api.create(parlour.key, seats=seats_of(*players), ladder="s1", **body)
    table.act("seats/red/bot", parlour.key)
    table.play_out()
    first, *others = changes(parlour, *players)
    assert first < min(0, *others)


def test_in_teams_a_leaver_loses_while_their_partner_wins(parlour):
    players = parlour.players(*"abcd")
    body = {"rules": {"teams": True, "pieces": 1}, "on_resign": "bot", "auto_move": True}
    table = parlour.api.create(parlour.key, seats=seats_of(*players), ladder="s1", **body)
    table.act("resign", table.tokens["red"])
    table.act("resign", table.tokens["green"])
    while table.game["status"] == "active":
        table.step()
        parlour.api.wait(0)  # for the bots, if both people have finished
        table.game = table.fetch()
    winner = "yellow" if "red" in table.game["winners"] else "blue"
    gains = [change > 0 for change in changes(parlour, *players)]
    assert gains == [False, False, winner == "yellow", winner == "blue"]
    assert parlour.results(players[2])[0]["partner"]["name"] == "a"


@pytest.mark.parametrize("other", [{}, BOT, "test", "rematch"], ids=str)
def test_what_is_not_rated(parlour, other):
    asha, ben = parlour.players("Asha", "Ben")
    seats = [*seats_of(asha), other] if isinstance(other, dict) else seats_of(asha, ben)
    table = parlour.api.create(
        parlour.key, seats=seats, ladder="s1", test={} if other == "test" else None
    )
    if other == "rematch":
        table.act("abort", parlour.key)
        table = table.rematch(parlour.key)
    table.act("resign", asha["token"])
    parlour.api.wait(0)
    assert (table.game["status"], parlour.ladder()) == ("finished", [])
    assert "ladder" not in parlour.feed("game_finished")[0]


def test_people_known_only_by_external_id_are_rated_and_find_it_when_they_sign_in(parlour):
    seats = [{"external_id": "81", "name": "Asha"}, {"external_id": "82"}]
    parlour.api.create(parlour.key, seats=seats, ladder="s1").act(
        "resign", parlour.key, color="yellow"
    )
    parlour.api.wait(0)
    asha = parlour.api.sign_in(parlour.key, external_id="81")
    assert (parlour.ladder()[0]["player_id"], parlour.ladder()[0]["name"]) == (asha["id"], "Asha")
    assert (changes(parlour, asha), parlour.stats(asha)["ratings"]) == ([83], {"s1": 1083})


def test_only_the_key_puts_a_game_on_a_ladder_or_takes_it_off(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    for token in (asha["token"], None):
        refused(api.post("/v1/games", {"ladder": "s1"}, token), "forbidden")
        refused(api.match(token, ladder="s1"), "forbidden")
    table = api.create(parlour.key, ladder="s1")
    assert table.game["clock"]["no_show"] == "abort"
    refused(table.send("abort", table.host), "forbidden")
    refused(api.delete(table.path, table.host), "forbidden")
    assert table.act("abort", parlour.key)


@pytest.mark.parametrize("ladder", ["s1", None])
def test_a_table_cannot_be_run_up_to_the_event_limit(parlour, monkeypatch, ladder):
    monkeypatch.setattr("ludo.games.model.MOST_EVENTS_BEFORE_THE_START", 6)
    parlour.set(queues={"ranked": {"seat_count": 3, "ladder": ladder}})
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.match(asha)
    for _ in range(2):
        parlour.match(ben).act("leave", ben["token"])
    assert table.fetch()["status"] == "aborted"
    assert parlour.match(asha).id == parlour.match(ben).id != table.id


@pytest.mark.parametrize(("lead", "status"), [(19, "aborted"), (20, "active")])
def test_a_first_choice_that_comes_late_is_no_way_out_of_a_lost_game(api, lead, status):
    test = {"dice": [6], "position": {"yellow": [lead, -1, -1, -1]}, "manual_clock": True}
    table = api.create(seats=2, auto_roll=True, clock={"seconds": 5, "no_show": "abort"}, test=test)
    table.advance(5)
    assert table.game["status"] == status


def test_a_ladder_pages_finds_a_player_and_can_be_dropped(parlour, stopped):
    players = parlour.players(*"abcde")
    for winner, loser in pairwise(players):
        parlour.beat(winner, loser)
    rows = parlour.ladder()
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5]
    assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
    third = next(player for player in players if player["id"] == rows[2]["player_id"])
    page = ok(stopped.get("/v1/ladders/s1", third["token"], around="me", limit=2))
    assert [row["rank"] for row in page["items"]] == [3, 4]
    assert parlour.ladder(cursor=page["next_cursor"], around=third["id"]) == rows[4:]
    refused(stopped.get("/v1/ladders/s2", third["token"], around="me"), "not_found")
    assert "hyphens" in refused(stopped.get("/v1/ladders/s_1", parlour.key), "not_found")["detail"]
    assert stopped.delete("/v1/ladders/s1", parlour.key).status_code == 204
    assert (parlour.ladder(), parlour.stats(third)["ratings"]) == ([], {})


@pytest.mark.parametrize("then", ["reads stats", "joins another ladder"])
def test_a_player_forgets_ladders_that_were_dropped(parlour, then):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")

    def play_on(ladder):
        api.create(parlour.key, seats=seats_of(asha, ben), ladder=ladder).act("resign")

    for ladder in ("kept", "s1", "s2"):
        play_on(ladder)
    for ladder in ("s1", "s2"):
        assert api.delete(f"/v1/ladders/{ladder}", parlour.key).status_code == 204
    if then == "reads stats":
        left = ("kept",)
        assert parlour.stats(asha)["ratings"] == {"kept": 917}
    else:
        left = ("kept", "s3")
        play_on("s3")
    assert find_player(api.services, asha["id"]).ladders == left
    assert parlour.stats(asha)["ratings"] == dict.fromkeys(left, 917)
