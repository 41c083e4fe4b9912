"""The list of the player's games, and the way into a new one."""

from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.visitor import MARKUP, NAMED, OPEN, PHONE, turn_of


def test_a_row_says_when_my_turn_comes_and_keeps_an_ending_until_it_is_seen(visit, live):
    seats = [{"name": MARKUP}, {"name": "Ben"}]
    table = live.create(seats=seats, test={"dice": [1], "position": {"yellow": [56, 56, -1, -1]}})
    ben = visit().sit(table, "yellow").open()
    ben.sees(".my-games li", turn_of(MARKUP))
    expect(ben.page.locator(".bars .yellow progress")).to_have_js_property("position", 0.5)
    table.step()
    ben.sees(".my-games li", "Your turn")
    ben.page.close()
    table.act("resign", table.tokens["red"])
    ben.new_tab().open().sees(".my-games li", "You won")
    ben.page.reload()
    ben.follow("You won")
    ben.sees("h1", "Ben wins")
    expect(ben.open().button("Play against bots")).to_be_visible()
    ben.sees_no(".my-games li, main img")


def test_a_row_says_that_a_bot_stands_in_or_that_my_time_ran_out(visit, live):
    ben = visit()
    for then, words in [("bot", "A bot is playing for you"), ("resign", "You ran out of time")]:
        clock = {"seconds": 9, "max_timeouts": 1, "then": then}
        table = live.create(seats=3, clock=clock, test={"manual_clock": True})
        ben.page.close()
        ben.new_tab().sit(table, "red").open()
        table.advance(9)
        ben.sees(".my-games", words)


def test_three_games_differ_and_are_in_view_on_a_phone(visit, live):
    asha, paths = visit(**PHONE).open(), []
    for _ in range(3):
        asha.click("Play against bots")
        paths.append(asha.game_path)
        asha.follow("Ludo")
    rows = asha.page.locator(".my-games li")
    expect(rows).to_contain_text([f"Game {number} · Classic · 3 bots" for number in (3, 2, 1)])
    for element in [*rows.all(), asha.button("Play against bots")]:
        expect(element).to_be_in_viewport(ratio=1)
    asha.click("Remove Game 2")
    asha.sees("dialog", "Remove Game 2?")
    asha.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(rows).to_contain_text(["Game 3", "Game 1"])
    expect(rows).to_have_count(2)
    assert [ok(live.get(path))["status"] for path in paths] == ["active", "aborted", "active"]
    asha.follow("Game 3")
    asha.sees(".extras", "Game 3 on this device")
    watcher = visit().open(f"game/{paths[0].rpartition('/')[2]}")
    watcher.sees(".role", "You are watching")
    watcher.sees_no(".extras .title")


def test_removing_a_table_that_has_just_begun_forfeits_nothing(visit, live):
    table = live.create(seats=[{}, OPEN])
    host = visit().sit(table, "red", host=table.host).open()
    host.expects_failed_requests = True
    host.click("Remove Game 1")
    table.join(name="Ben")
    host.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    host.sees("#notice", "too late")
    host.sees(".my-games li", "Ben")
    host.click("Remove Game 1")
    host.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    host.sees_no(".my-games li")
    assert table.fetch()["status"] == "finished"


def test_a_deleted_game_leaves_the_list(visit, live):
    table = live.create(seats=NAMED)
    asha = visit().sit(table, "red").open()
    asha.expects_failed_requests = True
    asha.sees(".my-games", "Your turn")
    assert live.delete(f"/v1/games/{table.id}", table.host).status_code == 204
    asha.sees_no(".my-games li")
    assert asha.stored("held") == asha.stored("shown") == asha.stored("told") == []


def test_a_double_tap_on_play_does_not_roll(visit, live):
    asha = visit(**PHONE)
    asha.page.clock.install()
    expect(asha.open().button("Play against bots")).to_be_visible()
    asha.page.clock.pause_at(asha.page.evaluate("Date.now()") / 1000 + 60)
    asha.button("Play against bots").tap()
    box = asha.button("Roll").bounding_box()
    asha.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    asha.sees_no("body.busy")
    assert "/roll" not in asha.page.locator("#calls").text_content()
    asha.page.clock.run_for(500)
    with asha.page.expect_response("**/roll"):
        asha.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
