"""What a release's page stored in a browser, with its games. It is never regenerated.

`python -m tests.web.kept_browsers` adds the current version to `kept/`.
"""

import json
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from werkzeug.serving import make_server

from ludo import __version__
from ludo.app import create_app
from ludo.settings import Settings
from tests.migrations.dumping import CENTURY, write_command
from tests.support.client import Api
from tests.support.redis_server import RedisServer
from tests.web.visitor import NAMED, Visitor, chromium

KEPT = Path(__file__).parent / "kept"


@contextmanager
def lasting_service(redis_url):
    """Its games last a century, which is more than `ludo serve` allows."""
    lives = {"game_ttl_seconds": CENTURY, "short_game_ttl_seconds": CENTURY}
    app = create_app(Settings(redis_url=redis_url, rate_limits=False, **lives))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    app.extensions["ludo"].close()


def leave_things(asha, api):
    """A result not yet seen, an invitation, a game yet to resign, a roll made offline, choices."""
    table = api.create(seats=NAMED, rules={"preset": "points", "rounds": 4})
    asha.sit(table, "red").click("Roll")
    asha.sees(".panel", "Pick a piece")
    asha.open().page.get_by_label("Your name").fill("Asha")
    table.game = table.fetch()
    table.play_out()
    asha.page.get_by_role("radio", name="Quick").check()
    asha.page.get_by_role("switch").click()
    asha.click("Invite a friend")
    asha.sees("h1", "Waiting for 1 more")
    asha.open().page.get_by_role("radio", name="Two").check()
    asha.click("Play against bots")
    asha.sees("h1", "Your turn")
    with_bots = asha.page.url
    clock, test = {"seconds": 30, "no_show": "abort"}, {"manual_clock": True, "dice": [1]}
    left = api.create(seats=2, clock=clock, test=test)
    asha.page.close()
    asha.new_tab().sit(left, "yellow").open().click("Remove Game 4")
    asha.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    asha.sees_no(f"#open-{left.id}")
    asha.page.goto(with_bots)
    asha.sees("h1", "Your turn")
    asha.set_offline(True)
    asha.click("Roll")
    asha.sees("#connection", "Offline")
    left.roll()


def main():
    with (
        TemporaryDirectory() as directory,
        RedisServer(Path(directory)) as redis,
        lasting_service(redis.url) as url,
        chromium() as browser,
    ):
        asha = Visitor(browser.new_context(reduced_motion="reduce"), url)
        leave_things(asha, Api(url))
        client = redis.client
        kept = {
            "now": asha.page.evaluate("Date.now()"),
            "local_storage": asha.page.evaluate("({...localStorage})"),
            "keys": {key.decode(): write_command(client, key) for key in sorted(client.keys("*"))},
        }
    KEPT.mkdir(exist_ok=True)
    with (KEPT / f"{__version__}.json").open("x") as file:
        print(json.dumps(kept, indent=1), file=file)


if __name__ == "__main__":
    main()
