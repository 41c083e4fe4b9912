"""Finding players in the console, reading about them, and what can be done to them."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.client import ok, refused
from tests.support.waiting import wait_until
from tests.web.visitor import MARKUP, PHONE


@pytest.fixture
def asha(live, key):
    player = live.sign_in(key, external_id="asha", name="Asha")
    return player | {"path": f"/v1/players/{player['id']}", "place": f"players/{player['id']}"}


def test_a_player_is_found_by_either_id_even_if_only_ever_seated(console, asha, start):
    start("asha", "ben/2 #&")
    staff = console("players")
    staff.expects_failed_requests = True
    pasted = (f" {asha['id']} ", f"{staff.url}/console#/{asha['place']}", "asha", '\u200b"asha",')
    for text, id_ in [*((text, asha["id"]) for text in pasted), ("ben/2 #&",) * 2]:
        staff.enter("Player id or external id", text)
        expect(staff.card("Account")).to_contain_text(id_)
        staff.page.go_back()
    for text in ("nobody", "player_0"):
        staff.page.reload()
        staff.enter("Player id or external id", text)
        staff.sees_problem("No player of this app has that id.")


def test_it_shows_their_games_results_ratings_and_ladder(console, asha, rated, start):
    start("asha", "chen")
    staff = console(asha["place"])
    staff.sees_rows("In playAshaChen", "FinishedAshaBen", card="Games")
    staff.sees_rows("WonBenResignation", card="Results")
    staff.sees_rows("season+83", card="Results")
    staff.sees_rows("season1083", card="Ratings")
    staff.card("Ratings").get_by_role("link").click()
    staff.sees("mark", "Asha")
    staff.sees_rows("1AshaashaProvisional11083", "2")
    staff.page.get_by_role("navigation").get_by_role("link", name="Ladders").click()
    staff.sees_rows("season2")


def test_it_counts_their_dice(console, live, key, asha, start):
    table = start("asha", "ben")
    while table.game["turn"]["color"] != "red" or table.game["turn"]["phase"] != "roll":
        table.step(token=key, color=table.game["turn"]["color"])
    table.roll(key, color="red")
    table.act("resign", key, color="yellow")
    dice = ok(live.get(f"{asha['path']}/stats", key))["dice"]
    counts = console(asha["place"]).card("Dice").locator("td:nth-child(3)")
    expect(counts).to_have_text([str(count) for count in dice])


def test_the_list_pages_and_can_show_only_the_banned(console, live, key):
    players = [live.sign_in(key, name=f"Guest {number}.") for number in range(27)]
    ok(live.patch(f"/v1/players/{players[3]['id']}", {"banned": True}, key))
    staff = console("players")
    expect(staff.page.locator("tbody tr")).to_have_count(25)
    staff.button("Show more").dblclick()
    expect(staff.page.locator("tbody tr")).to_have_count(27)
    shown = staff.page.locator("tbody a").all_text_contents()
    assert sorted(shown) == sorted(player["name"] for player in players)
    expect(staff.button("Show more")).to_have_count(0)
    staff.choose("Show", "Banned players")
    staff.sees_rows("Guest 3.Banned")


def test_renaming_and_exporting(console, live, key, asha):
    staff = console(asha["place"])
    staff.expects_failed_requests = True
    staff.enter("Name", "x" * 65)
    staff.sees_problem("Name: ")
    expect(staff.page.get_by_label("Name")).to_have_attribute("aria-invalid", "true")
    staff.enter("Name", "Asha Rao")
    staff.sees("h1", "Asha Rao")
    assert ok(live.get(asha["path"], key))["name"] == "Asha Rao"
    with staff.page.expect_download() as download:
        staff.press("Export")
    assert download.value.suggested_filename == f"{asha['id']}.json"
    exported = json.loads(download.value.path().read_text())
    assert exported["player"] == ok(live.get(f"{asha['path']}/export", key))["player"]


def test_a_ban_names_what_it_costs_and_can_be_lifted(console, live, key, asha, start):
    table = start("asha", "ben")
    staff = console(asha["place"])
    staff.press("Ban")
    staff.sees("dialog", f"Ban Asha?{asha['id']}ashaThey forfeit 1 game in play.")
    staff.fill("Reason", MARKUP)
    staff.choose("For how long", "7 days")
    staff.answer("Ban")
    staff.sees(".ban", MARKUP)
    until = datetime.fromisoformat(ok(live.get(asha["path"], key))["banned_until"])
    assert abs(until - datetime.now(UTC) - timedelta(days=7)) < timedelta(minutes=5)
    wait_until(lambda: table.fetch()["seats"][0]["kind"] == "bot")
    staff.press("Lift the ban")
    staff.sees("#notice", "Asha is no longer banned.")
    assert not ok(live.get(asha["path"], key))["banned"]


def test_signing_out_and_deleting_happen_once_and_only_when_confirmed(console, live, key, asha):
    staff = console(asha["place"])
    sent = staff.changes()
    for name in ("Sign out everywhere", "Ban", "Delete"):
        staff.button(name).dblclick()
        staff.sees("dialog", asha["id"])
        # As if the second half of the double click had landed on the button that agrees.
        staff.page.locator("dialog .primary").dispatch_event("click", {"detail": 2})
        expect(staff.page.get_by_role("dialog")).to_be_visible()
        staff.page.keyboard.press("Escape")
        expect(staff.button(name)).to_be_focused()
    staff.press("Sign out everywhere")
    staff.answer("Sign out")
    staff.sees("#notice", "Asha is signed out")
    refused(live.patch("/v1/players/me", {"name": "A"}, asha["token"]), "unauthorized")

    staff.press("Delete")
    staff.page.get_by_role("dialog").get_by_role("button", name="Delete").dblclick()
    staff.sees("#notice", "Asha is deleted.")
    staff.sees("h1", "Players")
    refused(live.get(asha["path"], key), "not_found")
    assert sent == ["POST sign-out", f"DELETE {asha['id']}"]


def test_players_text_stays_text_and_fits_a_phone(console, live, key):
    names = [MARKUP, "\u202e" + "ש" * 20 + "W" * 40]
    players = [live.sign_in(key, external_id=name, name=name) for name in names]
    ok(live.patch(f"/v1/players/{players[1]['id']}", {"profile": {MARKUP: "W" * 255}}, key))
    seats = [{"external_id": name} for name in names]
    table = live.create(key, seats=seats, metadata={MARKUP: "W" * 255})
    staff = console(**PHONE)
    for place in ("players", f"players/{players[1]['id']}", "games", f"games/{table.id}"):
        staff.open(place)
        expect(staff.page.locator("td bdi").filter(has_text=MARKUP).first).to_be_visible()
        staff.sees_no("main img")
        assert staff.page.evaluate("document.documentElement.scrollWidth") == 360, place


def test_deleting_a_banned_player_warns_that_the_ban_goes_too(console, live, key, asha):
    ok(live.patch(asha["path"], {"banned": True}, key))
    staff = console(asha["place"])
    staff.press("Delete")
    staff.sees("dialog", "Their ban goes too")
