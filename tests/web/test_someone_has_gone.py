"""Nobody waits for a friend who has gone, and news of a table reaches every screen."""

import pytest
from playwright.sync_api import expect

from tests.support.client import kinds, ok
from tests.web.visitor import NAMED, OPEN, turn_of

CLOCK = {"seconds": 600}
THREE = [*NAMED, {"name": "Chen"}]


def joined(visit, table, name):
    guest = visit()
    guest.store("name", name)
    guest.open(f"join/{table.created['join_code']}").click("Take a seat")
    guest.sees("h1", "Waiting for")
    return guest


def ended(live, seats=NAMED):
    table = live.create(seats=seats, clock=CLOCK)
    table.act("abort", table.host)
    return table


def test_friends_can_start_once_the_host_has_left(visit, live):
    table = live.create(seats=[{"name": "Hana"}, OPEN, OPEN, OPEN])
    ben = joined(visit, table, "Ben")
    table.join()
    ben.sees(".panel", "Only the host can start early")
    ben.sees_no("#fill")
    table.act("leave", table.tokens["red"])
    ben.sees(".panel", "The host has left, so you can start")
    ben.page.reload()
    ben.click("Start without them")
    ben.sees("h1", "Your turn")


def test_a_friend_whose_host_has_vanished_opens_a_table_like_it(visit, live):
    rules = {"preset": "quick", "dice": "two"}
    table = live.create(seats=[{}, OPEN, {"kind": "bot", "level": "easy"}, OPEN], rules=rules)
    ben = joined(visit, table, "Ben")
    ben.expects_failed_requests = True
    ben.confirm("New table")
    expect(ben.button("Start with bots")).to_be_visible()
    game = ok(live.get(ben.game_path))
    assert (kinds(game), game["seats"][1]["name"]) == (["open", "human", "bot", "open"], "Ben")
    assert (game["rules"], game["clock"]["then"]) == (table.game["rules"], "bot")
    assert kinds(table.fetch()) == ["human", "open", "bot", "open"]
    expect(ben.open().page.locator(".my-games li")).to_have_count(1)


def test_friends_can_start_a_rematch_that_the_host_declines(visit, live):
    table = ended(live, THREE)
    ben = visit().sit(table, "green")
    ben.click("Rematch")
    ben.sees(".panel", "Only the host can start early")
    rematch = table.rematch(table.tokens["yellow"])
    rematch.act("leave", table.tokens["red"])
    ben.page.reload()
    ben.sees(".panel", "Asha will not play the rematch")
    ben.click("Start without them")
    ben.sees("h1", "Your turn")


def test_an_invitation_has_a_clock_and_a_bot_stands_in_for_a_host_who_has_gone(visit, live):
    hana, ben = visit().open(), visit().hurry()
    hana.script_next_game(manual_clock=True, dice=[1, 2, 3, 4, 5])
    with hana.page.expect_response("**/v1/games") as created:
        hana.click("Invite a friend")
    table = created.value.json()
    hana.page.close()
    ben.open(f"join/{table['join_code']}").click("Take a seat")
    ben.sees("h1", turn_of("Red"))
    advance = f"{ben.game_path}/test/clock", {"advance_seconds": 30}, table["host_token"]
    ok(live.post(*advance))
    ben.click("Roll")
    ben.sees("h1", turn_of("Red"))
    ok(live.post(*advance))
    ben.sees(".roster li.red", "bot stands in")


@pytest.mark.parametrize("place", ["", "new"], ids=["first screen", "another screen"])
def test_a_rematch_that_is_offered_or_withdrawn_is_told_of_elsewhere(visit, live, place):
    table = ended(live)
    ben = visit().sit(table, "yellow").open(place)
    told = "#notice" if place else ".my-games"
    rematch = table.rematch(table.tokens["red"])
    ben.sees(told, "Asha would like a rematch")
    rematch.act("leave", table.tokens["red"])
    ben.sees(told, "The rematch was withdrawn")
    ben.page.locator(f"{told} a").click()
    ben.sees("h1", "The rematch was withdrawn")
    ben.sees_no("#accept")
    ben.open(f"game/{table.id}").sees(".news", "The rematch was withdrawn")
    expect(ben.open().button("Play against bots")).to_be_visible()
    ben.sees_no(".my-games li")


@pytest.mark.parametrize("is_host", [True, False], ids=["host", "guest"])
def test_whoever_withdraws_a_rematch_is_told_so_and_can_offer_it_again(visit, live, is_host):
    table = ended(live)
    asha = visit().sit(table, "red", host=table.host if is_host else None)
    asha.expects_failed_requests = True
    asha.click("Rematch")
    asha.click("Leave")
    asha.sees("h1", "The rematch was withdrawn")
    asha.sees_no("#fill")
    asha.page.reload()
    asha.click("Offer it again")
    asha.sees(".panel", "Ben may still accept")


def test_a_withdrawn_rematch_can_be_offered_to_those_who_are_left(visit, live):
    table = ended(live, THREE)
    ben = visit().sit(table, "green")
    table.rematch(table.tokens["red"]).act("leave", table.tokens["red"])
    ben.click("Offer it yourself")
    ben.sees(".panel", "Chen may still accept")


def test_whoever_declines_a_rematch_on_its_screen_can_join_after_all(visit, live):
    table = ended(live)
    ben = visit().sit(table, "yellow").open()
    ben.expects_failed_requests = True
    table.rematch(table.tokens["red"])
    ben.follow("would like a rematch")
    ben.click("Decline")
    ben.sees("h1", "You are not in the rematch")
    ben.click("Join after all")
    ben.sees("h1", "Your turn")


def test_a_clock_against_bots_does_not_run_out_untold(visit, live):
    clock = {"seconds": 30, "max_timeouts": 2}
    test = {"manual_clock": True, "dice": [1] * 4}
    table = live.create(seats=[{}, {"kind": "bot"}], clock=clock, test=test)
    asha = visit().sit(table, "red").open("new")
    asha.sees("h1", "Custom game")
    for news in ("Your turn", "You lost"):
        table.advance(30)
        asha.sees("#notice", f"Game 1: {news}")


def test_a_rematch_that_is_declined_is_told_of_on_every_screen(visit, live):
    table = ended(live)
    asha = visit().sit(table, "red", host=table.host)
    asha.click("Rematch")
    asha.sees("h1", "Waiting for 1 more")
    path = asha.game_path
    asha.open("new")
    ok(live.post(f"{path}/leave", {}, table.tokens["yellow"]))
    asha.sees("#notice", "Ben will not play the rematch")
    asha.follow("Open it")
    asha.page.reload()
    asha.sees("h1", "Ben will not play the rematch")
    asha.open(f"game/{table.id}").sees(".news", "Ben will not play the rematch")


@pytest.mark.parametrize("is_closed", [False, True], ids=["elsewhere", "on coming back"])
def test_a_rematch_that_begins_takes_the_player_to_it_once(visit, live, is_closed):
    table = ended(live)
    ben = visit().sit(table, "yellow")
    ben.click("Rematch")
    ben.sees("h1", "Waiting for 1 more")
    ben.page.close() if is_closed else ben.open("new")
    rematch = table.rematch(table.tokens["red"])
    if is_closed:
        ben.new_tab().open()
    ben.sees("h1", "Your turn")
    assert ben.game_path.endswith(rematch.id)

    ben.open("new")
    rematch.act("resign", table.tokens["red"])
    ben.sees("#notice", "You won")
    assert ben.page.url.endswith("#/new")


def test_a_player_is_told_that_a_rematch_went_ahead_without_them(visit, live):
    table = ended(live)
    ben = visit().sit(table, "yellow").open()
    ben.expects_failed_requests = True
    rematch = table.rematch(table.tokens["red"])
    ben.sees(".my-games", "would like a rematch")
    rematch.act("start", table.host, open_seats="bots")
    ben.sees(".my-games", "The rematch went ahead without you")


def test_a_turn_in_another_game_is_told_and_takes_nobody_from_their_clock(visit, live):
    waiting = live.create(seats=[{}, OPEN], clock=CLOCK, test={"dice": [1, 1]})
    playing = live.create(seats=NAMED, clock=CLOCK)
    asha = visit().sit(waiting, "red")
    asha.new_tab().sit(playing, "red")
    asha.context.pages[0].close()
    waiting.join()
    asha.sees("#notice", "Game 1: Your turn")
    waiting.roll()
    asha.sees_no("#notice p")
    playing.act("resign", playing.tokens["yellow"])
    asha.sees("h1", "Asha wins")
    assert asha.game_path.endswith(playing.id)


def test_being_taken_to_a_game_is_explained_and_back_returns_to_an_invitation(visit, live):
    own, other = (live.create(seats=[{}, OPEN], clock=CLOCK) for _ in range(2))
    hana = visit().sit(own, "red").open(f"join/{other.created['join_code']}")
    hana.sees("h1", "You are invited")
    hana.page.get_by_label("Your name").click()  # which lets the page vibrate
    hana.page.evaluate("void (navigator.vibrate = () => (window.hasVibrated = true))")
    own.join(name="Ben")
    hana.sees("#notice", "Your game with Ben has begun")
    assert hana.game_path.endswith(own.id)
    assert hana.page.evaluate("window.hasVibrated")
    hana.page.go_back()
    hana.sees("h1", "You are invited")


def test_two_tabs_that_ask_at_the_same_instant_take_one_seat(visit, live):
    table = live.create(seats=[{}, OPEN, OPEN, OPEN])
    guest, waiting = visit(), []
    guest.context.route("**/v1/games/join", lambda route: waiting.append(route))
    tabs = [guest.page, guest.new_tab().page]
    for guest.page in tabs:
        guest.open(f"join/{table.created['join_code']}").sees("h1", "You are invited")
    for guest.page in tabs:
        with guest.page.expect_request("**/v1/games/join"):
            guest.click("Take a seat")
        # Tabs hear of each other's storage a moment late, so neither may count on that.
        guest.page.evaluate("""Object.keys(localStorage)
            .filter((name) => name.startsWith("ludo.request."))
            .forEach((name) => localStorage.removeItem(name))""")
        tabs[1].wait_for_function("!Object.keys(localStorage).join().includes('request.')")
    for route in waiting:
        route.continue_()
    guest.context.unroute_all()
    for guest.page in tabs:
        guest.sees("h1", "Waiting for 2 more")
    assert (len(waiting), kinds(table.fetch())) == (2, ["human", "human", "open", "open"])

    guest.expects_failed_requests = True
    guest.click("Leave")
    guest.follow("Take a seat")
    guest.click("Take a seat")
    expect(guest.button("Leave")).to_be_visible()
