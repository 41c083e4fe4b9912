"""Editing queues and settings in the console, without harm to what was not edited."""

import pytest
from playwright.sync_api import expect

from tests.support.client import ok

RANKED = {
    "seat_count": 2,
    "rules": {"preset": "standard", "capture_bonus": True},
    "clock": {"seconds": 20, "max_total_timeouts": 7},
    "pools": ["eu", "asia"],
    "metadata": {"stake": "10"},
    "auto_move": False,
    "bots_after_seconds": 15,
}
CASUAL = {"seat_count": 4}


@pytest.fixture
def app(live, key):
    """Reads the app, which has two queues."""
    ok(live.patch("/v1/app", {"queues": {"ranked/eu ?": RANKED, "casual": CASUAL}}, key))
    return lambda: ok(live.get("/v1/app", key))


def test_an_edit_changes_only_its_own_fields(console, live, key, app):
    staff = console("queues")
    staff.follow("ranked/eu ?")
    staff.fill("Seconds for a roll or move", "45")
    staff.fill("Seconds until bots join", "")
    staff.choose("Open to", "Accounts only")
    meanwhile = RANKED | {"wait_seconds": 90, "metadata": {"stake": "20"}}
    ok(live.patch("/v1/app", {"queues": {"ranked/eu ?": meanwhile, "casual": CASUAL}}, key))
    staff.press("Save the queue")
    staff.sees_rows("casual", "Accounts only")
    expected = meanwhile | {"clock": RANKED["clock"] | {"seconds": 45}, "entry": "accounts"}
    del expected["bots_after_seconds"]
    assert app()["queues"] == {"ranked/eu ?": expected, "casual": CASUAL}


def test_a_new_queue_is_checked_and_cannot_replace_another(console, app):
    staff = console("queues")
    staff.expects_failed_requests = True
    staff.follow("New queue")
    staff.enter("Name", "casual")
    staff.sees_problem("Name: There is already a queue of this name.")
    staff.fill("Name", "blitz")
    staff.fill("Other settings", "{pools")
    staff.press("Save the queue")
    staff.sees_problem("Other settings, as JSON: ")
    staff.fill("Other settings", '{"pools": ["eu"], "rules": {"capture_bonus": true}}')
    staff.enter("Seconds for a roll or move", "soon")
    staff.sees_problem("Seconds for a roll or move: ")
    staff.fill("Seconds for a roll or move", "5")
    sent = staff.changes()
    staff.button("Save the queue").dblclick()
    staff.sees("#notice", "The queue blitz is saved.")
    blitz = {"seat_count": 2, "clock": {"seconds": 5}, "pools": ["eu"]}
    assert app()["queues"]["blitz"] == blitz | {"rules": {"capture_bonus": True}}
    assert (app()["queues"]["casual"], sent) == (CASUAL, ["PUT blitz"])


def test_deleting_a_queue_asks_first_and_counts_who_waits(console, live, key, app):
    live.seek(key, queue="casual", external_id="asha")
    staff = console("queues/casual")
    staff.press("Delete")
    staff.sees("dialog", "Delete the queue casual?")
    staff.sees("dialog", "1 player waiting")
    assert "casual" in app()["queues"]
    staff.answer("Delete")
    staff.sees_rows("ranked/eu ?")
    assert app()["queues"] == {"ranked/eu ?": RANKED}


def test_saving_the_settings_keeps_a_colleagues_changes(console, live, key, app):
    staff = console("settings")
    staff.expects_failed_requests = True
    staff.page.get_by_label("Allow guests").check()
    staff.page.get_by_label("Create or import games").uncheck()
    staff.page.get_by_label("Abort games").check()
    theirs = {"public_players": True, "players_may": ["create", "test"]}
    before = ok(live.patch("/v1/app", theirs, key))
    staff.fill("What players can send", "x" * 65)
    staff.press("Save the settings")
    staff.sees_problem("What players can send: ")
    staff.fill("What players can send", "Well played\n\n 🎲 \n")
    staff.press("Save the settings")
    staff.sees("#notice", "The settings are saved.")
    expect(staff.page.get_by_label("Public players")).to_be_checked()
    ours = {"guests": True, "players_may": ["test", "abort"], "emotes": ["Well played", "🎲"]}
    assert app() == before | ours


def test_a_queue_can_seat_six_with_two_dice(console, app):
    staff = console("queues/casual")
    staff.fill("Seats", "6")
    staff.choose("Dice", "Two")
    staff.press("Save the queue")
    staff.sees("main", "Classic, 6 arms, two dice")
    assert app()["queues"]["casual"]["rules"]["dice"] == "two"
