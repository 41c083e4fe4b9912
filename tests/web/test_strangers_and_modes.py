"""Searching for a stranger, the shorter games, and emotes."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.support.client import kinds, new_app, ok
from tests.web.visitor import MARKUP, NAMED


def search(visitor, **fields):
    sent = visitor.open().amend_next("/v1/matchmaking", **fields)
    visitor.click("Play a stranger")
    return visitor.game_path, sent[0]


def test_strangers_meet_and_nobody_meets_themself_or_one_who_cancelled(visit, live):
    asha, ben = visit(), visit()
    asha.expects_failed_requests = ben.expects_failed_requests = True
    patient = {"pool": str(uuid4()), "bots_after_seconds": 600}
    path, _ = search(asha, **patient)
    asha.sees("h1", "Looking for a player")
    asha.new_tab().open().click("Play a stranger")
    assert asha.game_path == path
    asha.click("Cancel")
    expect(asha.button("Play a stranger")).to_be_visible()
    asha.sees_no(".unfinished li")
    search(asha, **patient)
    asha.sees("h1", "Looking for a player")
    with asha.page.expect_response("**/leave"):
        asha.page.go_back()

    path, _ = search(ben, **patient)
    ben.sees("h1", "Looking for a player")
    assert search(asha, **patient)[0] == path
    ben.sees("h1", "Your turn")
    ben.confirm("Resign")
    asha.click("Rematch")
    asha.click("Start with bots")  # though she is no host
    asha.page.get_by_role("dialog").get_by_role("button", name="Start").click()
    ben.sees(".panel", "The rematch began without you")


def test_a_search_that_cannot_be_sent_in_time_is_dropped_with_a_word(visit):
    asha = visit()
    asha.page.clock.install()
    expect(asha.open().button("Play a stranger")).to_be_visible()
    asha.set_offline(True)
    asha.click("Play a stranger")
    asha.sees("#connection", "Offline")
    asha.page.clock.fast_forward(16_000)
    asha.sees("#notice", "could not be reached in time")
    assert asha.stored("request") == []


def test_a_bot_comes_when_no_stranger_does(visit, live):
    asha = visit().open()
    asha.page.get_by_role("radio", name="Quick").check()
    path, sent = search(asha, pool=str(uuid4()), bots_after_seconds=1)
    assert sent["bots_after_seconds"] == 15
    asha.sees("h1", "Your turn")
    game = ok(live.get(path))
    assert (kinds(game), game["rules"]["preset"]) == (["human", "bot"], "quick")


def test_a_quick_game_shows_a_closed_home_path_until_a_capture(visit):
    asha = visit().open()
    asha.page.get_by_role("radio", name="Quick").check()
    asha.script_next_game(dice=[2], position={"red": [13, -1, -1, -1], "green": [2, -1, -1, -1]})
    asha.click("Play against bots")
    expect(asha.page.locator(".table .lock").filter(visible=True)).to_have_count(4)
    asha.click("Roll")
    asha.sees(".panel", "A capture: roll again")
    expect(asha.page.locator(".lock").filter(visible=True)).to_have_count(3)
    asha.sees_no(".red .lock")


def test_a_game_for_points_shows_scores_and_rounds(visit, live):
    rules = {"preset": "points", "rounds": 2}
    table = live.create(seats=NAMED, rules=rules, test={"dice": [6, 1, 3, 1, 5]})
    asha = visit().sit(table, "red")
    asha.sees(".progress", "Round 1 of 2")
    asha.sees(".round", "1of 2")
    for _ in range(2):
        table.step()
    asha.sees(".panel", "A six: roll again")
    for _ in range(4):
        table.step()
    asha.sees(".progress", "Last round")
    expect(asha.page.locator(".score:not(:empty)")).to_have_text(["7", "3"])
    table.play_out()
    asha.sees(".panel", "Asha and Ben tieIt was decided on points.")
    expect(asha.page.locator(".place.first")).to_have_count(2)


def test_emotes_reach_everyone_as_text_until_there_are_too_many(visit, live, redis_server):
    _, key = new_app(redis_server.url)
    ok(live.patch("/v1/app", {"emotes": ["👍", MARKUP]}, key))
    table = live.create(key, seats=NAMED)
    watcher = visit()
    with watcher.page.expect_response("**/stream?*"):
        watcher.sit(table)
    asha = visit().sit(table, "red")
    asha.click(MARKUP)
    watcher.sees(".emote.red", MARKUP)
    asha.sees("#announcer", f"Asha: {MARKUP}")
    watcher.sees_no(".emotes, main img")

    asha.expects_failed_requests = True
    refusal = {"status": 429, "content_type": "application/problem+json"}
    asha.page.route(
        "**/emotes",
        lambda route: route.fulfill(
            **refusal, headers={"Retry-After": "6"}, body='{"code": "rate_limited"}'
        ),
    )
    asha.click("👍")
    asha.sees("#notice", "Too many tries. Wait 6 s")
