"""Someone at the page, in a browser profile of their own."""

import json
import re

from playwright.sync_api import expect

# Not a loopback name, so the page is on plain http as it would be on a home network.
HOST = "ludo.test"


class Visitor:
    def __init__(self, context, service_url):
        self.url = service_url.replace("127.0.0.1", HOST)
        self.page = context.new_page()
        self.errors = []  # a violation of the content security policy is one too
        self.expects_failed_requests = False
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", self._on_request)

    def _on_console(self, message):
        is_excused = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type == "error" and not is_excused:
            self.errors.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith(f"{self.url}/"):
            self.errors.append(f"fetched {request.url}")

    def open(self, place=""):
        self.page.goto(f"{self.url}/#/{place}")
        return self

    def sit(self, table, *colors):
        """Opens a game made through the API, holding these seats."""
        keys = {table.id: {"seats": {color: table.tokens[color] for color in colors}}}
        stored = json.dumps(json.dumps(keys))
        self.page.add_init_script(f"localStorage['ludo.games'] ??= {stored}")
        self.open(f"game/{table.id}").sees_version(table.game["version"])
        return self

    def script_next_game(self, **controls):
        """The page has no way to ask for a test game, so this adds that to its request."""

        def add_controls(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | {"test": controls}))

        self.page.route("**/v1/games", add_controls, times=1)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def click(self, name):
        self.button(name).click()

    def piece(self, name):
        return self.page.locator(f"[data-piece={name}]")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def sees_piece(self, name, progress):
        expect(self.piece(name)).to_have_attribute("data-progress", str(progress))

    def sees_version(self, version):
        expect(self.page.locator(".table")).to_have_attribute("data-version", str(version))

    @property
    def log(self):
        return self.page.locator(".log li").all_text_contents()[::-1]

    @property
    def game_path(self):
        expect(self.page).to_have_url(re.compile("#/game/"))
        return f"/v1/games/{self.page.url.rpartition('/')[2]}"
