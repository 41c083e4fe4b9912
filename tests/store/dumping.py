"""Dumps of stored games, which every later release must open. A dump is never regenerated.

To add one, write its scene below and run `python -m tests.store.dumping SCENE`. A scene returns its
tables, and whatever else a client would have kept.
"""

import json
import sys
import tempfile
from base64 import b64decode, b64encode
from itertools import chain
from pathlib import Path

from ludo.app import create_app
from ludo.settings import Settings
from tests.support.client import Api, Table, new_app, ok
from tests.support.records import OPEN, TABLES
from tests.support.redis_server import RedisServer

DUMPS = Path(__file__).parent / "dumps"
CENTURY = 100 * 365 * 86_400
JOIN_KEY = "5b1f0c1e-7a0d-4c58-9d53-0e6f3f1c2a47"


def first_games(api, _):
    seats = [{"name": "Zoë", "external_id": "81"}, {"color": "blue"}]
    under_way = api.create(seats=seats, metadata={"channel": "42"}, auto_move=True)
    for _ in range(40):
        under_way.step()
    scripted = api.create(
        rules={"preset": "beads"}, seats=3, test={"dice": [6, 1, 2, 6, 3], "seed": "s"}
    )
    scripted.act("resign", scripted.tokens["green"])
    scripted.roll(key="kept", salt="pinch")
    finished = api.create(seats=2, test={"dice": [1], "position": {"red": [55, 56, 56, 56]}})
    finished.play_out()
    aborted = api.create()
    aborted.act("abort", aborted.host)
    return [under_way, scripted, finished, aborted], {}


def first_tables(api, _):
    """No clock runs on real time here, since its deadline would pass and change the game."""
    in_lobby = api.create(seats=[{"name": "Zoë"}, OPEN, OPEN], listed=True)
    in_lobby.join(name="Ravi", key=JOIN_KEY)
    aborted = api.create(seats=2)
    aborted.act("abort", aborted.host)
    invited = aborted.rematch(aborted.tokens["red"])
    return [in_lobby, aborted, invited, *(scene(api) for scene in TABLES)], {}


def first_apps(api, redis_url):
    app_id, key = new_app(redis_url, guests=True)
    member, guest = api.sign_in(key, name="Zoë", external_id="81"), api.sign_in(app_id=app_id)
    won = api.create(guest["token"], seats=2, metadata={"channel": "42"})
    won.act("resign", won.tokens["yellow"])
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "82"}, key))
    under_way = api.create(key, seats=[{"external_id": "81"}, {"external_id": "82"}])
    pooled = Table(api, ok(api.match(member["token"], pool="north")))
    pooled.host = key
    return [won, under_way, pooled], {
        "app_id": app_id,
        "key": key,
        "players": [member, guest],
        "feed": ok(api.get("/v1/events", key))["items"],
    }


def restore(client, dump):
    for key, (command, *arguments) in dump["keys"].items():
        for write in arguments if command == "XADD" else [arguments]:
            client.execute_command(command, key, *map(b64decode, write))


def _write_command(client, key):
    """As plain commands, because DUMP's format depends on the server's version."""
    match client.type(key):
        case b"string":
            command, arguments = "SET", [client.get(key)]
        case b"list":
            command, arguments = "RPUSH", client.lrange(key, 0, -1)
        case b"hash":
            command, arguments = (
                "HSET",
                [part for pair in client.hgetall(key).items() for part in pair],
            )
        case b"zset":
            members = client.zrange(key, 0, -1, withscores=True)
            command, arguments = "ZADD", [p for m, score in members for p in (b"%d" % score, m)]
        case b"stream":  # a command for each entry
            entries = client.xrange(key)
            return ["XADD", *(_encoded([at, *chain(*fields.items())]) for at, fields in entries)]
    return [command, *_encoded(arguments)]


def _encoded(arguments):
    return [b64encode(argument).decode() for argument in arguments]


def main(scene):
    with tempfile.TemporaryDirectory() as directory, RedisServer(Path(directory)) as server:
        lasting = {"game_ttl_seconds": CENTURY, "short_game_ttl_seconds": CENTURY}
        api = Api(create_app(Settings(redis_url=server.url, **lasting)))
        tables, kept = globals()[scene](api, server.url)
        games = [
            {
                "game": t.fetch(t.host),
                "host_token": t.host,
                "seat_tokens": t.tokens,
                "events": t.events(),
            }
            for t in tables
        ]
        keys = {key.decode(): _write_command(server.client, key) for key in server.client.keys("*")}
    with (DUMPS / f"{scene}.json").open("x") as file:
        print(json.dumps({"games": games, "keys": keys, **kept}, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main(sys.argv[1])
