"""After a game: stepping through it, and the hash that checks its dice."""

import hashlib
import hmac
import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support import records
from tests.support.client import ok
from tests.web.random_games import past_games, random_game
from tests.web.visitor import NAMED

# The rest of a game that is over comes from the service.
WORKED_OUT = ("game_started", "moved", "seat_resigned")


@pytest.fixture
def played(live):
    table = live.create(seats=NAMED, rules={"preset": "points", "rounds": 5}, test={"seed": "look"})
    table.roll(salt="sél 🎲")
    table.play_out()
    return table


def test_each_step_shows_the_game_as_it_stood(visit, played):
    moves = [event for event in played.events() if event["type"] == "moved"]
    watcher = visit().sit(played)
    watcher.follow("Replay")

    def sees_game_at(version):
        for seat in played.fetch(version=version)["seats"]:
            for index, piece in enumerate(seat["pieces"]):
                watcher.sees_piece(f"{seat['color']}-{index}", piece["progress"])
            expect(watcher.page.locator(f".score.{seat['color']}")).to_have_text(str(seat["score"]))

    watcher.sees("h1", "The start")
    watcher.sees(".accounts", "Luck and skill")
    asked = []
    watcher.page.on("request", lambda request: asked.append(request.url))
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
    assert asked == []


def as_shown(game):
    """All that the API says of the seats, but for places and cells, which the page works out."""
    seats = [
        {name: value for name, value in seat.items() if name not in ("place", "player_id")}
        | {"pieces": [(piece["progress"], piece["zone"]) for piece in seat["pieces"]]}
        for seat in game["seats"]
    ]
    turn = [game.get("turn", {}).get(name) for name in ("color", "round", "is_last_round")]
    return [game.get(name) for name in ("version", "status", "results", "rules")], turn, seats


def test_every_step_of_a_random_game_is_the_services_past_state(visit):
    page = visit().open().page
    work_out = """async ([text, types]) => {
        const { gamesAfter } = await import("./static/review/history.js");
        const record = JSON.parse(text);
        const stops = record.events.filter(({ type }) => types.includes(type));
        return JSON.stringify(gamesAfter(record, stops));
    }"""
    met = set()
    for seed in range(60):
        record, _ = random_game(seed)
        games = json.loads(page.evaluate(work_out, [json.dumps(record), WORKED_OUT]))
        for game, past in zip(games, past_games(seed, WORKED_OUT), strict=True):
            assert as_shown(game) == as_shown(past), seed
            met.update(*game["seats"], (seat["status"] for seat in game["seats"]))
        met.update(f"{name} {value}" for name, value in record["rules"].items())
    assert met >= {"score", "home_open", "replaced", "left", "timeouts", "total_remaining_ms"}
    assert met >= {"finished", "resigned", "teams True", "dice two", "dice stacked", "arms 6"}


def test_test_games_imports_and_games_in_play_have_the_services_past_states(visit, live, key):
    tables = [make(live) for make in records.TABLES]
    tables.append(live.create(seats=[{}, records.OPEN]))
    position = {"red": [-2, 49, 3, 3], "yellow": [52, 20, -1, -1], "green": [49, 50, -1, -1]}
    test = {"seed": "laps", "position": position, "home_open": ["green"]}
    tables.append(live.create(rules={"preset": "quick"}, test=test))
    tables[-1].play_out()
    tables.append(live.import_(tables[-1].record(), until_version=6))
    tables[-1].step()
    tables.append(voided := live.create(key, seats=NAMED))
    voided.act("resign")
    ok(live.post(f"{voided.path}/void", {}, key))

    page = visit().open().page
    load = """async (id) => {
        const { loadSteps } = await import("./static/review/steps.js");
        const { ludo } = await import("./static/device/service.js");
        return JSON.stringify(await loadSteps(ludo.api, id));
    }"""
    for table in tables:
        steps = json.loads(page.evaluate(load, table.id))
        for stop, game in zip(steps["stops"], steps["games"], strict=True):
            past = table.fetch(version=stop["seq"])
            # A rematch may have followed the end.
            version = {"version": game["version"]} if "results" in past else {}
            assert as_shown(game) == as_shown(past | version)


def test_the_place_survives_a_reload_and_is_in_the_link(visit, played):
    watcher = visit().open(f"game/{played.id}")
    watcher.follow("Replay")
    for _ in range(3):
        watcher.click("Next step")
    watcher.page.reload()
    watcher.sees("h1", "Step 3 of")
    assert watcher.page.url.endswith(f"#/replay/{played.id}/3")
    watcher.page.go_back()
    expect(watcher.page).to_have_url(re.compile(f"#/game/{played.id}$"))

    last = sum(event["type"] == "moved" for event in played.events()) + 1
    for step, title in (("9999", f"Step {last} of"), ("x", "The start"), ("2", "Step 2 of")):
        watcher.open(f"replay/{played.id}/{step}").sees("h1", title)
    watcher.open().enter_code(f"Look: {watcher.url}/#/replay/{played.id}/3.")
    watcher.sees("h1", "Step 3 of")


def test_dragging_stays_within_safaris_limit_and_spares_the_next_screen(visit, played):
    watcher = visit()
    watcher.page.clock.install()
    watcher.open(f"replay/{played.id}").sees("h1", "The start")
    watcher.page.evaluate("""() => {
        const replace = history.replaceState.bind(history);
        const slider = document.querySelector("[type=range]");
        window.changes = 0;
        history.replaceState = (...given) => (changes++, replace(...given));
        window.drag = (to) => ((slider.value = to), slider.dispatchEvent(new Event("input")));
        for (let at = 0; at < 290; at++) setTimeout(drag, 100 * at, at % 7);
        setTimeout(drag, 29_000, 8);
    }""")
    watcher.page.clock.run_for(30_000)
    assert watcher.page.url.endswith("/8")
    assert watcher.page.evaluate("changes") < 100

    watcher.page.evaluate("for (let at = 0; at < 50; at++) drag(at % 7); location.hash = '#/new'")
    watcher.page.clock.run_for(1000)
    assert watcher.page.url.endswith("#/new")


def test_the_pages_sha256_agrees_with_pythons_at_every_length(visit):
    data = random.Random(1).randbytes(400)
    digests = (
        visit()
        .open()
        .page.evaluate(
            """async (data) => {
            const { sha256, hmacSha256 } = await import("./static/client/sha256.js");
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
