"""The page that docs/mobile.md builds."""

import re
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# Dice with which red captures and goes home, as `quick` needs, are too many to click through.
NEAR_THE_END = 'test: { seed: "guide", position: { red: [50, 0, -1, -1] }, home_open: ["red"] }'


def test_the_guides_page_plays_a_game_across_a_reload(browser, live):
    [source] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/mobile.md").read_text(), re.DOTALL)
    source = source.replace("localhost:8000", live.http.base_url.netloc.decode())
    source = source.replace("bot_delay_ms: 400", NEAR_THE_END)
    folder = f"{live.http.base_url}/my-game/"

    def serve(route):
        path = route.request.url.removeprefix(folder)
        if path:
            route.fulfill(path=ROOT / path.replace("node_modules/ludo-client", "clients/js"))
        else:
            route.fulfill(body=source, content_type="text/html; charset=utf-8")

    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.route(f"{folder}**", serve)
        page.goto(folder)
        page.get_by_role("button", name="Roll").click()
        expect(page.get_by_role("button", name="Move").first).to_be_visible()
        shown = page.locator("body").inner_html()
        page.reload()
        expect(page.get_by_role("button", name="Move").first).to_be_visible()
        assert page.locator("body").inner_html() == shown

        while "won" not in page.locator("#status").inner_text():
            button = page.get_by_role("button").first.element_handle()
            button.click()
            button.wait_for_element_state("hidden")
        expect(page.locator("#status")).to_have_text("red won")
    assert errors == []
