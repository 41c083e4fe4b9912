"""What each release's page stored in a browser opens whole."""

import json

import pytest
from playwright.sync_api import expect

from tests.migrations.dumping import restore
from tests.support.service import Service
from tests.web.kept_browsers import KEPT


@pytest.mark.parametrize("path", sorted(KEPT.iterdir()), ids=lambda path: path.stem)
def test_its_seats_requests_salts_and_choices_are_all_there(visit, own_redis, path):
    kept = json.loads(path.read_text())
    restore(own_redis.client, kept)
    with Service("--redis-url", own_redis.url) as service:
        asha = visit(service.url)
        asha.page.clock.set_system_time(kept["now"] / 1000 + 3600)  # as a request is kept for a day
        for name, text in kept["local_storage"].items():
            asha.store(name.removeprefix("ludo."), json.loads(text))
        page = asha.page
        with page.expect_response("**/roll") as rolled, page.expect_response("**/resign") as left:
            asha.open()
        assert left.value.json()["game"]["end_reason"] == "resignation"
        assert rolled.value.json()["events"][0]["type"] == "rolled"

        rows = ["Game 3 · Quick, two dice", "Waiting for 1 moreGame 2", "Game 1 · Points · Ben"]
        expect(asha.page.locator(".my-games li")).to_contain_text(rows)
        expect(asha.page.get_by_label("Your name")).to_have_value("Asha")
        expect(asha.page.get_by_role("switch")).not_to_be_checked()
        for choice in ("Quick", "Two"):
            expect(asha.page.get_by_role("radio", name=choice)).to_be_checked()

        asha.follow("Game 1")
        asha.follow("Check the dice")
        asha.sees("h1", "The dice check out")
        asha.sees(".findings", "own random salt on 1 of your rolls")
        asha.open().follow("Game 2")
        expect(asha.page.get_by_label("Invite link")).to_be_visible()
        asha.click("Start with bots")
        asha.sees("h1", "Your turn")
        asha.page.close()
