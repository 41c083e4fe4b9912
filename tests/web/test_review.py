"""After a game: stepping through it, and checking its dice."""

import hashlib
import hmac
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.web.visitor import NAMED


@pytest.fixture
def played(live):
    table = live.create(seats=NAMED, rules={"preset": "points", "rounds": 5}, test={"seed": "look"})
    table.roll(salt="sél 🎲")
    table.play_out()
    return table


def test_each_step_shows_the_game_as_it_stood(visit, played):
    moves = [event for event in played.events() if event["type"] == "moved"]
    watcher = visit().sit(played)
    watcher.follow("Step through it")

    def sees_game_at(version):
        for seat in played.fetch(version=version)["seats"]:
            for index, piece in enumerate(seat["pieces"]):
                watcher.sees_piece(f"{seat['color']}-{index}", piece["progress"])
            expect(watcher.page.locator(f".score.{seat['color']}")).to_have_text(str(seat["score"]))

    watcher.sees("h1", "The start")
    watcher.click("Next step")
    watcher.sees(".panel", f"Asha moved piece 1 by {len(moves[0]['path'])}Round 1 of 5")
    sees_game_at(moves[0]["seq"])
    watcher.page.keyboard.press("End")
    watcher.sees("h1", f"Step {len(moves) + 1} of {len(moves) + 1}")
    sees_game_at(played.game["version"])
    watcher.page.get_by_role("slider").fill("5")
    watcher.click("Previous step")
    watcher.sees("h1", "Step 4 of")
    sees_game_at(moves[3]["seq"])


def test_the_dice_check_out_and_each_players_faces_are_counted(visit, live):
    table = live.create(seats=NAMED, rules={"opening": "roll_off"})
    asha = visit().sit(table, "red").open(f"dice/{table.id}")
    asha.sees("h1", "Not yet")
    for _ in range(30):
        table.step(**{"salt": "sél 🎲"} if table.game["turn"]["phase"] == "roll" else {})
    table.act("resign")
    asha.follow("Back to the game")
    asha.follow("Check the dice")

    rolls = Counter((event["color"], event["die"]) for event in table.events() if "die" in event)
    asha.sees("h1", "The dice check out")
    asha.sees(".findings", f"{rolls.total()} of {rolls.total()} rolls follow from the secret")
    expect(asha.page.locator(".findings .passed")).to_have_count(3)
    for color in ("red", "yellow"):
        counts = [str(rolls[color, face]) for face in range(1, 7)]
        expect(asha.page.locator(f".faces .{color} td")).to_have_text(counts)


def test_a_changed_roll_secret_or_commitment_is_caught(visit, live):
    table = live.create(seats=NAMED, test={"dice": [1], "seed": "forged"})
    asha = visit().sit(table, "red")
    table.roll()
    table.roll()
    table.act("resign")
    asha.open(f"dice/{table.id}").sees(".findings", "1 of 2 rolls follow")
    asha.sees(".findings", "A test chose 1 of the rolls")

    def check(forge, words):
        forge(record := table.record())
        asha.page.route("**/record", lambda route: route.fulfill(json=record), times=1)
        asha.open().open(f"dice/{table.id}").sees(".findings .failed >> nth=0", words)
        asha.sees("h1", "The dice do not check out")

    def change_roll(record):
        roll = [event for event in record["events"] if "die" in event][1]
        roll["die"] = roll["die"] % 6 + 1

    other = {"secret": "00" * 32, "commitment": hashlib.sha256(bytes(32)).hexdigest()}
    check(change_roll, "Roll 2 was a")
    check(lambda record: record["dice"].update(secret="00" * 32), "does not fit the commitment")
    check(lambda record: record["dice"].update(other), "not the one that this browser saw")


def test_the_pages_sha256_agrees_with_pythons_at_every_length(visit):
    data = random.Random(1).randbytes(400)
    digests = (
        visit()
        .open()
        .page.evaluate(
            """async (data) => {
            const { sha256, hmacSha256 } = await import("./static/review/sha256.js");
            const starts = data.map((_, length) => data.slice(0, length));
            return starts.map((bytes) => [...sha256(bytes), ...hmacSha256(data.slice(-32), bytes)]);
        }""",
            list(data),
        )
    )
    assert list(map(bytes, digests)) == [
        hashlib.sha256(data[:length]).digest() + hmac.digest(data[-32:], data[:length], "sha256")
        for length in range(len(data))
    ]
