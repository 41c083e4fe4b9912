"""Whatever the page says of who won comes from the game's `results`."""

from playwright.sync_api import expect

from tests.web.visitor import NAMED

FOUR = [*NAMED, {"name": "Chen"}, {"name": "Dara"}]
ONE_FROM_HOME = [55, 56, 56, 56]


def sees_result(visitor, verdict, places):
    """On the end screen, in the log, in what is announced, and at the end of the replay."""

    def sees_places():
        expect(visitor.page.locator(".roster .who")).to_have_text(list(places))
        expect(visitor.page.locator(".place")).to_have_text(list(places.values()))
        first = [place for place in places.values() if place in ("1st", "Won", "Tied")]
        expect(visitor.page.locator(".place.first")).to_have_text(first)

    expect(visitor.page.locator("h1")).to_have_text(verdict)
    expect(visitor.page.locator(".log li").first).to_have_text(verdict)
    expect(visitor.page.locator("#announcer p").get_by_text(verdict, exact=True)).to_have_count(1)
    sees_places()
    visitor.follow("Replay")
    visitor.sees("h1", "The start")
    visitor.sees_no(".place")
    visitor.click("Last step")
    visitor.sees(".panel .status .hint", verdict)
    sees_places()


def test_a_tie_is_no_win(visit, live):
    rules = {"preset": "points", "rounds": 1}
    table = live.create(seats=FOUR[:3], rules=rules, auto_move=True, test={"dice": [1, 3, 3]})
    ben = visit().sit(table, "green")
    table.play_out()
    sees_result(ben, "Ben and Chen tie", {"Ben": "Tied", "Chen": "Tied", "Asha": "3rd"})


def test_teams_can_tie(visit, live):
    rules = {"preset": "points", "rounds": 1, "teams": True}
    table = live.create(seats=FOUR, rules=rules, auto_move=True, test={"dice": [1, 2, 3, 2]})
    asha = visit().sit(table, "red")
    table.play_out()
    names = [seat["name"] for seat in FOUR]
    sees_result(asha, "Asha, Ben, Chen and Dara tie", dict.fromkeys(names, "Tied"))


def test_a_partner_who_left_does_not_share_the_win(visit, live):
    test = {"dice": [1] * 3, "position": {"red": ONE_FROM_HOME, "yellow": ONE_FROM_HOME}}
    table = live.create(
        seats=FOUR, rules={"teams": True}, auto_move=True, on_resign="bot", test=test
    )
    asha = visit().sit(table, "red")
    table.act("resign", table.tokens["yellow"])
    table.play_out()
    asha.sees(".panel", "Asha winsChen came first on the board, but whoever has gone")
    sees_result(asha, "Asha wins", {"Asha": "Won", "Ben": "Lost", "Dara": "Lost", "Chen": "Lost"})


def test_a_stand_in_that_wins_on_the_board_wins_nothing(visit, live):
    table = live.create(
        seats=NAMED,
        clock={"seconds": 60, "max_timeouts": 1, "then": "bot"},
        test={"dice": [1], "position": {"red": ONE_FROM_HOME}, "manual_clock": True},
    )
    asha = visit().sit(table, "red")
    table.advance(60)
    assert table.game["winners"] == ["red"]
    asha.sees(".panel", "You ran out of time. A bot won for you on the board, but whoever has gone")
    expect(asha.page.locator("body")).not_to_contain_text("Asha wins")
    expect(asha.page.locator(".panel")).not_to_contain_text("Well played")
    sees_result(asha, "Ben wins", {"Ben": "1st", "Asha": "2nd"})


def test_a_stand_in_whose_opponent_resigns_has_not_won_on_the_board(visit, live):
    clock = {"seconds": 60, "max_timeouts": 1, "then": "bot"}
    table = live.create(seats=NAMED, clock=clock, test={"dice": [1], "manual_clock": True})
    asha = visit().sit(table, "red")
    table.advance(60)
    table.act("resign", table.tokens["yellow"])
    asha.sees(".panel", "You ran out of time. Ben resigned. Whoever has gone by the end has lost.")
    expect(asha.page.locator(".panel")).not_to_contain_text("on the board")


def test_nobody_wins_if_everyone_has_gone(visit, live):
    test = {"dice": [2, 1, 1], "position": {"red": ONE_FROM_HOME}}
    table = live.create(seats=NAMED, on_resign="bot", test=test)
    watcher = visit().sit(table)
    table.act("resign", table.tokens["red"])
    table.act("resign", table.tokens["yellow"])
    sees_result(watcher, "Nobody wins", {"Asha": "2nd", "Ben": "2nd"})


def test_a_seat_whose_time_is_used_up_says_why_its_clock_is_short(visit, live):
    test = {"dice": [1] * 3, "manual_clock": True}
    table = live.create(seats=NAMED, clock={"seconds": 60, "total_seconds": 10}, test=test)
    watcher = visit().sit(table)
    watcher.sees(".roster", "Asha")
    expect(watcher.page.locator(".roster")).not_to_contain_text("time used up")
    table.advance(11)
    table.roll()
    watcher.sees(".roster", "time used up, so 3 seconds a step")
