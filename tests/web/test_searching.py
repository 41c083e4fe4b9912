"""Searching for strangers: a seat is held only while its player is there."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.client import kinds, ok
from tests.support.waiting import wait_until
from tests.web.visitor import turn_of

NO_SHOW = {"seconds": 30, "no_show": "abort"}
PATIENT = {"bots_after_seconds": 600}
NEVER_LAPSES = PATIENT | {"wait_seconds": 600}  # so that only leaving frees the seat


@pytest.fixture
def seeker(visit):
    pool = str(uuid4())

    def make(name="", **fields):
        visitor = visit()
        visitor.searches = visitor.search_in(pool, **PATIENT | fields)
        visitor.store("name", name)
        return visitor.open()

    return make


def search(visitor, button="Play a stranger"):
    """Returns the path of the table at which they are seated."""
    with visitor.page.expect_response("**/v1/matchmaking") as reply:
        visitor.click(button)
    return f"/v1/games/{reply.value.json()['game']['id']}"


def wait_until_empty(visitor, live, path):
    def is_empty():
        visitor.context.cookies()  # lets the browser's requests through their routes
        return "human" not in kinds(ok(live.get(path)))

    wait_until(is_empty)


def test_strangers_meet_and_can_start_a_rematch_with_no_host(seeker):
    ben, asha = seeker(), seeker()
    path = search(ben)
    ben.sees("h1", "Looking for a player")
    assert search(asha) == path == asha.game_path == ben.game_path
    ben.confirm("Resign")
    asha.click("Rematch")
    asha.click("Start with bots")
    asha.page.get_by_role("dialog").get_by_role("button", name="Start").click()
    ben.sees(".panel", "The rematch began without you")
    ben.page.go_back()
    expect(ben.button("Play a stranger")).to_be_visible()


def test_strangers_play_in_fours(seeker, live):
    asha = seeker()
    path = search(asha, "Play 3 strangers")
    asha.sees("h1", "Looking for 3 more")
    assert search(seeker(), "Play 3 strangers") == path
    asha.sees("h1", "Looking for 2 more")
    assert kinds(ok(live.get(path))).count("human") == 2


@pytest.mark.parametrize(
    "leave",
    [
        lambda asha: asha.click("Cancel"),
        lambda asha: asha.page.go_back(),
        lambda asha: asha.follow("Reference"),
    ],
    ids=["cancel", "back", "reference"],
)
def test_leaving_a_search_frees_its_seat(seeker, live, leave):
    asha = seeker(**NEVER_LAPSES)
    path = search(asha)
    wait_until(lambda: asha.stored("held"))
    leave(asha)
    wait_until_empty(asha, live, path)
    expect(asha.open().button("Play a stranger")).to_be_visible()
    asha.sees_no(".my-games li")


def test_a_search_that_is_left_while_it_loads_is_cancelled(visit, live):
    asha, waiting = visit().open(), []
    asha.expects_failed_requests = True
    asha.page.route("**/v1/matchmaking", lambda route: waiting.append(route))
    with asha.page.expect_request("**/v1/matchmaking"):
        asha.click("Play a stranger")
    asha.page.go_back()
    expect(asha.button("Play a stranger")).to_be_visible()
    body = waiting[0].request.post_data_json | NEVER_LAPSES | {"pool": str(uuid4())}
    with asha.page.expect_response("**/leave") as left:
        waiting[0].continue_(post_data=body)
    assert kinds(left.value.json()["game"]) == ["open", "open"]


def test_a_seat_lapses_within_five_seconds_of_its_tab_but_not_before(seeker, live):
    asha = seeker()
    path = search(asha)
    assert asha.searches[0]["wait_seconds"] < 5
    for _ in range(4):  # which takes longer than that
        with asha.page.expect_response("**/join") as renewal:
            pass
        assert renewal.value.ok
    asha.set_offline(True)  # so that it goes without a word
    asha.page.close()
    wait_until_empty(asha, live, path)


def test_a_search_that_has_lapsed_begins_again_with_the_time_that_it_had_left(seeker):
    asha = seeker()
    problem = {"code": "unauthorized", "reason": "search_lapsed"}
    lapsed = {"status": 401, "content_type": "application/problem+json", "json": problem}
    asha.page.route("**/join", lambda route: route.fulfill(**lapsed), times=1)
    search(asha)
    with asha.page.expect_response("**/v1/matchmaking"):
        pass
    assert 15 == asha.searches[0]["bots_after_seconds"] > asha.searches[1]["bots_after_seconds"]


def test_a_later_search_has_the_new_mode_and_forward_brings_the_promised_bot(seeker, live):
    asha = seeker()
    search(asha)
    asha.page.go_back()
    asha.page.get_by_role("radio", name="Quick").check()
    assert ok(live.get(search(asha)))["rules"]["preset"] == "quick"
    asha.page.go_back()
    asha.search_in(str(uuid4()), bots_after_seconds=0.5)
    asha.page.go_forward()
    asha.sees("h1", "Your turn")
    game = ok(live.get(asha.game_path))
    assert (kinds(game), game["rules"]["preset"]) == (["human", "bot"], "quick")


def test_only_the_latest_tab_searches(seeker, live):
    asha = seeker(**NEVER_LAPSES)
    first = asha.page
    search(asha)
    path = search(asha.new_tab().open())
    expect(first.locator(".narrow")).to_contain_text("It goes on in another tab")
    assert sorted(kinds(ok(live.get(path)))) == ["human", "open"]


def test_a_search_that_cannot_be_sent_in_time_is_dropped_with_a_word(visit):
    asha = visit()
    asha.page.clock.install()
    expect(asha.open().button("Play a stranger")).to_be_visible()
    asha.set_offline(True)
    asha.click("Play a stranger")
    asha.sees("#connection", "Offline")
    asha.page.clock.fast_forward(16_000)
    asha.sees(".narrow", "could not be reached in time")
    expect(asha.button("Search again")).to_be_visible()


def test_someone_who_is_in_a_strangers_game_is_asked_first(seeker, live):
    ben, asha = seeker("Ben"), seeker("Asha")
    path = search(asha)  # so the first turn is hers
    search(ben)
    asha.sees(".roster", "Ben")
    asha.open().click("Play a stranger")
    asha.sees(".narrow", "You are still in a gameBen")
    asha.click("Back to that game")
    assert (asha.game_path, len(asha.searches)) == (path, 1)
    asha.open().click("Play a stranger")
    assert search(asha, "Resign it and search") != path
    ben.sees("h1", "Ben wins")


def test_nobody_loses_to_a_stranger_who_never_came_or_is_offered_a_rematch(visit, live):
    table = live.create(seats=2, clock=NO_SHOW, test={"manual_clock": True})
    asha = visit().sit(table, "yellow", isMatchmade=True)
    asha.sees("h1", turn_of("Red"))
    asha.sees_no("#exit-yellow")
    table.advance(30)
    expect(asha.page.get_by_role("link", name="Search again")).to_have_attribute(
        "href", "#/search/2"
    )
    asha.sees_no("#rematch")


def leave_before_they_come(visit, live, button):
    test = {"manual_clock": True, "dice": [1, 1]}
    table = live.create(seats=2, clock=NO_SHOW, test=test)
    table.roll()
    asha = visit().sit(table, "red", isMatchmade=True).open()
    asha.search_in(str(uuid4()), **PATIENT)
    asha.click(button)
    asha.sees("body", "If you leave and they do, you resign")
    asha.page.get_by_role("button", name=re.compile("^(Leave it and search|Remove)$")).click()
    asha.sees_no(".my-games li")
    for _ in range(2):  # the page has acted on the first answer when it asks again
        with asha.page.expect_response(f"**{table.path}"):
            pass
    assert table.fetch()["status"] == "active"
    return asha, table


@pytest.mark.parametrize("button", ["Play a stranger", "Remove Game 1"])
def test_leaving_a_stranger_who_never_came_is_no_resignation(visit, live, button):
    asha, table = leave_before_they_come(visit, live, button)
    table.advance(30)
    wait_until(lambda: table.id not in str(asha.stored("held")))
    assert (asha.stored("request"), table.fetch()["status"]) == ([], "aborted")


@pytest.mark.parametrize("button", ["Play a stranger", "Remove Game 1"])
def test_a_stranger_who_comes_after_all_does_not_wait_for_whoever_left(visit, live, button):
    asha, table = leave_before_they_come(visit, live, button)
    asha.page.reload()
    table.roll()
    wait_until(lambda: table.id not in str(asha.stored("held")))
    wait_until(lambda: table.fetch()["status"] == "finished")
    assert [table.fetch()[name] for name in ("winners", "end_reason")] == [
        ["yellow"],
        "resignation",
    ]


def test_opening_a_game_that_was_left_takes_the_leaving_back(visit, live):
    asha, table = leave_before_they_come(visit, live, "Remove Game 1")
    asha.open(f"game/{table.id}").sees("h1", turn_of("Yellow"))
    table.roll()
    asha.open().sees(".my-games li", "Your turn")


def test_a_row_says_who_did_not_come(visit, live):
    table = live.create(seats=2, clock=NO_SHOW, test={"manual_clock": True})
    asha, ben = (visit().sit(table, color).open() for color in ("red", "yellow"))
    table.advance(30)
    asha.sees(".my-games", "Called off: you did not come")
    ben.sees(".my-games", "Called off: Red did not come")


def test_a_reload_before_the_reply_does_not_seat_someone_opposite_themself(seeker, live):
    asha, pool = seeker(), {"pool": str(uuid4())}
    asha.search_in(**pool, **PATIENT)

    def seat_and_never_answer(route):
        ok(live.post("/v1/matchmaking", route.request.post_data_json | pool))

    asha.page.route("**/v1/matchmaking", seat_and_never_answer, times=1)
    with asha.page.expect_request("**/v1/matchmaking"):
        asha.click("Play a stranger")
    asha.sees("h1", "Looking for a player")
    with asha.page.expect_response("**/v1/matchmaking") as reply:
        asha.page.reload()
    assert reply.value.json()["game"]["status"] == "waiting"
