from tests.support.client import ok, refused, story, types
from tests.support.racing import race
from tests.support.records import EASY, OPEN, taken_over


def ended(api, **body):
    table = api.create(**{"seats": 3} | body)
    table.act("abort", table.host)
    return table


def seats(game, field):
    return [seat.get(field) for seat in game["seats"]]


def test_a_rematch_waits_until_every_person_has_asked(api):
    table = ended(api, seats=[{}, {}, EASY, {}])
    red, green, blue = table.tokens.values()
    again = table.rematch(red)
    assert (again.game["status"], types(again.created["events"])) == ("waiting", ["game_created"])
    assert seats(again.game, "status") == ["invited", "playing", "invited", "playing"]
    assert table.fetch()["rematch_id"] == table.events()[-1]["rematch_id"] == again.id
    assert table.rematch(red).created["events"] == []
    assert story(table.rematch(green).created["events"]) == ["seat_joined green"]
    assert story(again.act("rematch", blue)) == [
        "seat_joined blue",
        "game_started",
        "turn_started green",
    ]
    assert again.roll(green)
    assert table.rematch(blue).id == again.id
    assert types(table.events()).count("rematch_created") == 1


def test_it_has_the_same_seats_and_settings_fresh_dice_and_the_next_seat_first(api):
    table = ended(
        api,
        rules={"preset": "beads", "pieces": 2},
        seats=[{"name": "Zoë", "external_id": "81", "color": "blue"}, EASY, {"name": "Ravi"}],
        clock={"seconds": 900, "then": "bot"},
        metadata={"channel": "42"},
        auto_move=True,
        bot_delay_ms=9000,
    )
    old, new = table.game, table.rematch(table.tokens["blue"]).fetch(table.host)
    for field in ("rules", "clock", "metadata", "auto_move", "bot_delay_ms", "is_test"):
        assert new[field] == old[field]
    for field in ("color", "kind", "name", "level", "external_id"):
        first, *rest = seats(old, field)
        assert seats(new, field) == [*rest, first]
    assert list(new["dice"]) == ["commitment"]
    assert new["dice"]["commitment"] != old["dice"]["commitment"]


def test_only_a_seat_of_a_game_that_is_over_may_ask(api):
    for table in (api.create(), api.create(seats=[{}, OPEN])):
        refused(table.send("rematch"), "game_not_over")
    table = ended(api)
    refused(table.send("rematch", table.host), "forbidden")
    refused(table.send("rematch", expected_version=1), "version_conflict")
    refused(api.post(f"{table.path}/rematch"), "unauthorized")
    assert "rematch_id" not in table.fetch()


def test_seats_that_ask_at_once_get_one_game(api):
    table = ended(api, seats=4)
    tokens = [*table.tokens.values()] * 2
    replies = race(8, lambda n: ok(table.send("rematch", tokens[n])))
    again = table.rematch(tokens[0])
    assert {reply["game"]["id"] for reply in replies} == {again.id}
    assert sorted(e["seq"] for reply in replies for e in reply["events"]) == [1, 2, 3, 4, 5, 6]
    assert (again.game["status"], again.game["version"]) == ("active", 6)


def test_a_repeat_gets_its_own_events_and_the_new_game_as_it_stands(api):
    table = ended(api, seats=2)
    firsts = {token: table.rematch(token, key="again") for token in table.tokens.values()}
    for token, first in firsts.items():
        response = table.send("rematch", token, key="again")
        assert response.headers["Idempotent-Replayed"] == "true"
        assert ok(response) == {"game": first.fetch(token), "events": first.created["events"]}


def test_the_host_may_start_without_those_who_have_not_asked(api):
    for open_seats, kinds in (("drop", ["human", "human"]), ("bots", ["human", "bot", "human"])):
        table = ended(api)
        red, green, yellow = table.tokens.values()
        again = table.rematch(red)
        refused(again.send("start", table.host, open_seats="drop"), "too_few_seats")
        table.rematch(green)
        again.act("start", table.host, open_seats=open_seats)
        assert seats(again.game, "kind") == kinds
        refused(again.send("resume", yellow), "unauthorized")
        late = table.rematch(yellow)
        assert (late.id, late.created["events"], late.game.get("my_colors")) == (again.id, [], None)


def test_an_invited_seat_is_kept_for_its_player_until_they_decline(api):
    table = ended(api, seats=[{}, OPEN, {}])
    again = table.rematch(table.tokens["red"])
    code = again.game["join_code"]
    assert code != table.created["join_code"]
    refused(api.join(code, color="yellow"), "color_taken")
    again.act("resign", table.tokens["yellow"])
    assert ok(api.join(code, color="yellow"))["color"] == "yellow"
    assert table.rematch(table.tokens["yellow"]).created["events"] == []


def test_a_seat_that_a_bot_took_over_is_its_players_again(api):
    table = taken_over(api)
    table.advance(86_400)
    assert (table.game["status"], table.seat("red")["kind"]) == ("finished", "bot")
    again = table.rematch(table.tokens["red"])
    assert (again.game["status"], again.seat("red")["kind"]) == ("active", "human")
    assert "timeouts" not in again.seat("red")
    assert types(again.advance(1))[0] == "rolled"


def test_a_series_takes_turns_to_go_first_and_repeats_with_its_seed(api):
    def series():
        table = api.create(seats=3, test={"seed": "series"})
        for _ in range(4):
            yield table.game["turn"]["color"], table.game["dice"]["commitment"]
            table.roll()
            table.act("abort", table.host)
            table = table.rematch(table.host)

    played = list(series())
    firsts, commitments = zip(*played, strict=True)
    assert (firsts, len(set(commitments))) == (("red", "green", "yellow", "red"), 4)
    assert list(series()) == played


def test_every_seat_may_ask_with_the_games_final_version(api):
    table = api.create(seats=2)
    table.act("resign")
    body = {"expected_version": table.game["version"]}
    replies = [api.post(f"{table.path}/rematch", body, token) for token in table.tokens.values()]
    assert [ok(reply)["game"]["status"] for reply in replies] == ["waiting", "active"]
