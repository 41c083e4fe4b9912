"""Five and six seats, wherever seats are counted, and what the variants refuse."""

import pytest

from tests.support.client import kinds, ok, refused
from tests.support.notation import COLORS
from tests.support.records import BOT, OPEN, played
from tests.support.stored import game_key
from tests.support.verifying import verify


def colors(game):
    return tuple(seat["color"] for seat in game["seats"])


def create(api, key, rules, count):
    return api.post("/v1/games", {"rules": rules, "seats": [{}] * count}, key)


def search(api, key, rules, count):
    return api.match(key, rules=rules, seat_count=count)


def put_queue(api, key, rules, count):
    return api.put("/v1/app/queues/q", {"rules": rules, "seat_count": count}, key)


def set_queues(api, key, rules, count):
    return api.patch("/v1/app", {"queues": {"q": {"rules": rules, "seat_count": count}}}, key)


# Each with the pointers to its body's top, and to what counts its seats.
WAYS = {
    create: ("#", "seats"),
    search: ("#", "seat_count"),
    put_queue: ("#", "seat_count"),
    set_queues: ("#/queues/q", "seat_count"),
}


def flaw(response):
    (error,) = refused(response, "invalid_request")["errors"]
    return error["pointer"], error["detail"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("rules", "count", "arms"),
    [
        (None, 2, 4),
        (None, 5, 5),
        ([], 6, 6),
        ({"preset": "quick", "arms": None}, 6, 6),
        ({"arms": 6.0}, 5, 6),
        ({"arms": 5}, 2, 5),
    ],
    ids=str,
)
def test_the_board_has_an_arm_for_each_seat_unless_it_is_chosen(api, key, way, rules, count, arms):
    response = way(api, key, rules, count)
    assert response.is_success, response.text
    game = response.json().get("game") or api.seek(key, queue="q").game
    assert (game["rules"]["arms"], len(game["seats"])) == (arms, count)


def test_a_count_that_is_written_as_a_float_has_its_arms_too(api, key):
    assert api.seek(key, seat_count=6.0).game["rules"]["arms"] == 6


def test_with_no_seats_given_a_larger_board_still_has_four(api):
    assert colors(api.create(rules={"arms": 6}).game) == COLORS[:4]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("rules", "count", "field", "reason"),
    [
        ({"arms": 4}, 5, None, "5 seats need 5 arms, not 4"),
        ({"arms": 5}, 6, None, "6 seats need 6 arms, not 5"),
        ({}, 7, None, "2 to 6"),
        ({"arms": 7}, 2, "rules/arms", "4 to 6"),
        ({"teams": True, "arms": 6}, 4, "rules/teams", "4 arms"),
        ({"teams": True}, 6, "rules/teams", "four seats"),
        ({"dice": "stacked", "three_sixes_forfeit": False}, 2, "rules/dice", "three_sixes_forfeit"),
        ({"dice": 2}, 2, "rules/dice", "one, two, stacked"),
        ("quick", 6, "rules", "JSON object"),
    ],
    ids=str,
)
def test_what_cannot_be_is_refused_with_the_reason(api, key, way, rules, count, field, reason):
    (pointer, detail), (top, seats) = flaw(way(api, key, rules, count)), WAYS[way]
    assert pointer == f"{top}/{field or seats}"
    assert reason in detail


@pytest.mark.parametrize(
    ("body", "pointer", "reason"),
    [
        ({"seats": [{}, {"color": "purple"}]}, "seats/1/color", "Set rules.arms to 5"),
        ({"seats": [{"color": "orange"}, *[{}] * 4]}, "seats/0/color", "5 arms has no orange"),
        ({"test": {"position": {"purple": [1, 2, 3, 4]}}}, "test/position/purple", "no seat"),
        ({"test": {"position": {"red": [57, 2, 3, 4]}}}, "test/position/red", "to 56"),
    ],
    ids=str,
)
def test_what_the_board_lacks_is_refused(api, body, pointer, reason):
    found, detail = flaw(api.post("/v1/games", body))
    assert found == f"#/{pointer}"
    assert reason in detail


def test_a_colour_that_the_board_lacks_cannot_be_joined_or_played(api):
    table = api.create(seats=[{}, OPEN, OPEN, OPEN, OPEN], test={"seed": "five"})
    assert flaw(api.join(table.created["join_code"], color="orange"))[0] == "#/color"
    assert flaw(table.send("resign", table.host, color="orange"))[0] == "#/color"


def test_a_queue_does_not_blame_its_caller_for_rules_that_they_did_not_send(api, key):
    assert put_queue(api, key, None, 6).is_success
    assert flaw(api.match(key, queue="q", seat_count=6))[0] == "#/seat_count"


def test_six_join_from_the_lobby_play_and_have_a_rematch(api, key):
    rules = {"preset": "points", "rounds": 2, "dice": "two"}
    table = api.create(key, rules=rules, seats=[{}, *[OPEN] * 5], listed=True)
    (listed,) = ok(api.get("/v1/lobby", key))["items"]
    assert (colors(listed), listed["rules"]["arms"]) == (COLORS, 6)
    joined = [table.join(color="Orange")["color"], *(table.join()["color"] for _ in range(4))]
    assert joined == ["orange", *COLORS[1:5]]
    assert len(table.play_out()["results"]) == 6
    again = [table.rematch(token) for token in table.tokens.values()][-1].game
    assert (again["status"], again["rules"]) == ("active", table.game["rules"])
    assert colors(again) == (*COLORS[1:], "red")


@pytest.mark.parametrize(("open_seats", "count"), [("drop", 2), ("bots", 6)])
def test_a_table_of_six_starts_with_fewer_or_with_bots(api, open_seats, count):
    table = api.create(seats=[{}, *[OPEN] * 5], test={"seed": "fewer"})
    table.join(color="purple")
    table.act("start", table.host, open_seats=open_seats)
    assert (len(table.game["seats"]), table.game["rules"]["arms"]) == (count, 6)
    for _ in range(12):
        table.step()
    assert verify(table.record())[0] == 0


def test_parties_fill_a_table_of_six_and_are_never_split(parlour):
    api, key = parlour.api, parlour.key
    seats = []
    for size in (5, 3, 2, 1):
        seats.append(ok(api.match(key, seat_count=6, party_size=size)))
        api.skip(0.001)  # of two tables that are as full, the older is chosen
    five, three, two, one = (seat["game"]["id"] for seat in seats)
    assert five != three == two
    assert one == five
    joined = [ok(api.join(seats[0]["party_code"])) for _ in range(4)]
    assert {seat["color"] for seat in (seats[0], seats[3], *joined)} == set(COLORS)
    assert joined[-1]["game"]["status"] == "active"


def test_searches_meet_on_the_same_board_with_the_same_dice_and_bots_fill_it(parlour):
    api, key = parlour.api, parlour.key
    table = api.seek(key, seat_count=5, bots_after_seconds=5)
    asks = [{"arms": 6}, {"dice": "two"}, {"arms": 5, "dice": "one"}]
    assert [api.seek(key, seat_count=5, rules=r).id == table.id for r in asks] == [0, 0, 1]
    api.wait(5)
    assert kinds(table.fetch()) == ["human"] * 2 + ["bot"] * 3


def test_a_ranked_game_of_six_reaches_results_totals_ladder_and_feed(parlour):
    rules = {"preset": "points", "rounds": 3, "dice": "two"}
    parlour.set(queues={"ranked": {"seat_count": 6, "ladder": "s1", "rules": rules}})
    players = parlour.players(*"abcdef")
    table = parlour.match(*players)
    table.act("resign", table.tokens["purple"])
    results = {result["color"]: result for result in table.play_out()["results"]}
    parlour.api.wait(1)
    assert (set(results), results["purple"]["place"]) == (set(COLORS), 6)
    events, changes = table.events(), []
    for player, color in zip(players, COLORS, strict=True):
        (own,) = parlour.results(player)
        assert (own["place"], len(own["opponents"])) == (results[color]["place"], 5)
        thrown = [e["die"] for e in events if "rolled" in e["type"] and e["color"] == color]
        assert parlour.stats(player)["dice"] == [thrown.count(face) for face in range(1, 7)]
        changes.append((own["place"], -own["rating_change"]))
    assert sorted(changes) == sorted(changes, key=lambda change: change[::-1])
    assert len(parlour.ladder()) == 6
    (ending,) = parlour.feed("game_finished")
    assert len(ending["results"]) == 6
    moves = [(e["seq"], e["die"]) for e in events if e["type"] == "moved"]
    assert [(item["seq"], item["die"]) for item in parlour.feed("moved")] == moves


@pytest.mark.parametrize("dice", ["two", "stacked"])
def test_a_game_reads_the_same_once_its_log_is_packed(stopped, dice):
    rules = {"preset": "quick", "dice": dice}
    table = played(stopped, rules=rules, seats=[{}, *[BOT] * 5], auto_move=True)
    before = table.record(), table.fetch(version=100)
    stopped.wait(2 * 60 * 60)
    assert stopped.redis.client.hexists(game_key(table.id), "log")
    assert (table.record(), table.fetch(version=100)) == before
