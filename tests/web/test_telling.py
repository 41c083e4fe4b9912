"""The page says what happened, in a player's words."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import NAMED, OPEN

FOUR = [*NAMED, {"name": "Chen"}, {"name": "Dara"}]
ONE_FROM_HOME = [55, 56, 56, 56]


def changes_of(visitor, expression):
    """A handle to the list of the values that a JavaScript expression takes from now on."""
    return visitor.page.evaluate_handle(f"""() => {{
        const values = [];
        const read = () => {expression};
        const note = () => values.at(-1) === read() || values.push(read());
        new MutationObserver(note).observe(document, {{subtree: true, childList: true}});
        return values;
    }}""")


@pytest.mark.parametrize(
    ("way_out", "words"),
    [
        ("clock", "You ran out of time"),
        ("resign", "You resigned"),
        ("roll", "Your pieces are home"),
    ],
)
def test_a_player_who_is_out_is_told_so_while_the_others_play(visit, live, way_out, words):
    table = live.create(
        seats=FOUR[:3],
        rules={"play_for_places": True},
        auto_move=True,
        clock={"seconds": 60, "max_timeouts": 1},
        test={"dice": [1, 2, 3], "position": {"red": ONE_FROM_HOME}, "manual_clock": True},
    )
    asha = visit().sit(table, "red")
    table.advance(60) if way_out == "clock" else table.act(way_out)
    asha.sees("h1", words)
    titles = changes_of(asha, "document.querySelector('h1').textContent")
    table.roll()
    asha.sees_version(table.game["version"])
    assert titles.json_value() == [words]
    asha.page.reload()
    asha.sees("h1", words)
    asha.follow("New game")
    expect(asha.button("Play against bots")).to_be_visible()
    # Whoever has finished has a result still to come.
    expect(asha.page.locator(".standing")).to_have_text([words] if way_out == "roll" else [])


def test_the_list_and_the_title_follow_bots_and_a_resigner_can_end_their_game(visit):
    asha = visit(reduced_motion="no-preference").open()
    asha.script_next_game(dice=[1, 2, 3, 4], seed="bots")
    asha.click("Play against bots")
    expect(asha.page).to_have_title("Your turn · Ludo")
    seen = changes_of(
        asha,
        """[document.title, document.querySelector(".roster [aria-current] .die")?.ariaLabel]
        .join()""",
    )
    asha.click("Roll")
    asha.sees(".log", "Blue bot passed")
    for color, die in (("Green", 2), ("Yellow", 3), ("Blue", 4)):
        assert f"{color} bot\u2019s turn · Ludo,Die: {die}" in seen.json_value()
    asha.confirm("Resign")
    asha.click("End it now")
    expect(asha.button("Rematch")).to_be_visible()


def test_a_team_games_winners_come_first_and_partners_are_shown(visit, live):
    test = {"dice": [1], "position": {"red": ONE_FROM_HOME}}
    table = live.create(seats=FOUR, rules={"teams": True}, auto_move=True, test=test)
    asha = visit().sit(table, "red")
    partners = ["With Chen", "With Dara", "With Asha", "With Ben"]
    expect(asha.page.locator(".partner")).to_have_text(partners)
    table.roll()
    asha.sees(".panel", "Your partner plays on")
    table.act("resign", table.tokens["yellow"])
    asha.sees(".panel", "Ben and Dara winChen resigned.")
    expect(asha.page.locator(".roster .who")).to_have_text(["Ben", "Dara", "Asha", "Chen"])
    expect(asha.page.locator(".place")).to_have_text(["Won", "Won", "Lost", "Lost"])
    expect(asha.page.locator(".place.first")).to_have_text(["Won", "Won"])


def test_whoever_resigned_is_listed_last(visit, live):
    test = {"dice": [1], "position": {"green": ONE_FROM_HOME}}
    table = live.create(seats=FOUR, auto_move=True, test=test)
    table.act("resign")
    table.roll()
    watcher = visit().sit(table)
    expect(watcher.page.locator(".roster .who")).to_have_text(["Ben", "Chen", "Dara", "Asha"])
    expect(watcher.page.locator(".place")).to_have_text(["1st", "2nd", "2nd", "4th"])


def test_a_deleted_game_offers_nothing_more(visit, live):
    table = live.create(seats=NAMED)
    asha = visit().sit(table, "red")
    asha.expects_failed_requests = True
    assert live.delete(table.path, table.host).status_code == 204
    asha.sees("h1", "This game is gone")
    asha.sees_no(".table button")
    asha.page.keyboard.press("r")
    assert asha.stored("held") == asha.stored("request") == []
    asha.page.reload()
    asha.sees(".narrow", "This game was deleted or has expired")


@pytest.fixture
def ended(live):
    table = live.create(seats=NAMED)
    table.act("resign")
    return table


def test_a_rematch_is_declined_taken_after_all_and_followed_to_its_end(visit, ended):
    asha, ben = visit().sit(ended, "red", host=ended.host), visit().sit(ended, "yellow")
    ben.expects_failed_requests = True
    asha.click("Rematch")
    asha.sees(".panel", "Ben may still accept")
    asha.click("Start with bots")  # where a second click on Rematch lands
    asha.click("Cancel")
    ben.sees(".panel", "Asha would like a rematch")
    ben.click("Decline")
    asha.sees("#notice", "Ben declined")
    ben.click("Join after all")
    ben.sees("h1", "Your turn")
    ben.page.go_back()
    ben.sees(".panel", "You are in its rematch")
    asha.confirm("Resign")
    ben.sees(".panel", "Its rematch is over")
    ben.sees_no("#rematch, #notice p")


def test_leaving_a_rematchs_waiting_room_shows_no_error(visit, ended):
    asha = visit().sit(ended, "red")
    asha.expects_failed_requests = True
    asha.click("Rematch")
    asha.click("Leave")
    asha.sees("h1", "The rematch was withdrawn")
    asha.page.go_back()
    asha.sees(".panel", "your seat is still open")
    asha.sees_no("#notice p")


def test_accepting_a_rematch_that_has_begun_says_so(visit, ended):
    rematch = ended.rematch(ended.tokens["red"])
    ended.game = ended.fetch()
    ben = visit().stop_streams().sit(ended, "yellow")
    expect(ben.button("Accept rematch")).to_be_visible()
    rematch.act("start", rematch.host, open_seats="bots")
    ben.click("Accept rematch")
    ben.sees(".role", "The rematch began without you. You are watching.")
    ben.page.go_back()
    ben.sees(".news", "The rematch began without you.")


def test_an_offer_arrives_after_the_stream_has_closed(visit, ended):
    ben = visit()
    ben.page.clock.install()
    ben.page.route("**/stream?*", lambda route: route.fulfill(status=204), times=1)
    with ben.page.expect_response("**/stream?*"):
        ben.sit(ended, "yellow")
    ben.sees("#calls", "204")
    ended.rematch(ended.tokens["red"])
    ben.page.clock.fast_forward(16_000)
    expect(ben.button("Accept rematch")).to_be_visible()


def test_leaving_a_game_that_has_just_begun_forfeits_nothing(visit, live):
    table = live.create(seats=[{}, OPEN])
    asha = visit().stop_streams().sit(table, "red")
    table.join()
    asha.click("Leave")
    asha.sees("#notice", re.compile("^That came too late"))
    assert table.fetch()["status"] == "active"
