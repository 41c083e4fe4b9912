"""Points fuzzed requests at real games, and keeps them from hanging or leaving the machine."""

import random
import re
from functools import cache
from urllib.parse import urlencode
from uuid import uuid4

from tests.contract.reading import objects_in
from tests.support.client import new_app, ok
from tests.support.redis_server import free_port

ADDRESS = re.compile(r"(.*_)?ur[li]s?")
LONGEST_QUERY = 3000  # gunicorn refuses a request line of 4 KiB itself, before the API sees it


def is_fuzzable(operation):
    """Not if its reply never ends, or if it takes an address, which the service might dial."""
    inputs = objects_in([operation.get("requestBody"), operation.get("parameters")])
    words = (
        word
        for node in inputs
        for word in (*node.get("properties", ()), node.get("name"), node.get("format"))
    )
    takes_address = any(ADDRESS.fullmatch(word) for word in words if isinstance(word, str))
    streams = any("text/event-stream" in node for node in objects_in(operation["responses"]))
    return not (takes_address or streams)


def to_roll(api):
    table = api.create(seats=2, test={"seed": "fuzz", "dice": [6]})
    return table.id, table.host


def to_move(api):
    table = api.create(seats=2, test={"seed": "fuzz", "dice": [6]})
    table.roll()
    return table.id, table.tokens["red"]


def out_of_turn(api):
    table = api.create()
    return table.id, table.tokens["blue"]


def over(api):
    table = api.create(seats=2, test={})
    table.act("resign")
    return table.id, table.host


def waiting(api):
    table = api.create(seats=[{}, {}, {"kind": "open"}], test={})
    return table.id, table.host


def seated(api):
    table = api.create(seats=[{}, {"kind": "open"}])
    return table.id, table.tokens["red"]


def on_the_clock(api):
    table = api.create(seats=2, clock={"seconds": 5}, test={"seed": "fuzz", "manual_clock": True})
    return table.id, table.host


def replaced(api):
    clock = {"seconds": 1, "max_timeouts": 1, "then": "bot"}
    table = api.create(seats=2, clock=clock, test={"seed": "fuzz", "manual_clock": True})
    table.act("test/clock", table.host, advance_seconds=1)
    return table.id, table.tokens["red"]


def a_stranger(api):
    return api.create().id, api.create().host


SCENES = (to_roll, to_move, out_of_turn, over, waiting, on_the_clock, replaced, a_stranger)
# The scene in which an operation can succeed, where that is not `to_roll`.
FITTING_SCENE = {
    "move": to_move,
    "startGame": waiting,
    "leaveGame": seated,
    "openSeat": waiting,
    "joinGameById": to_move,
    "sendEmote": to_move,
    "rematch": over,
    **dict.fromkeys(["getReview", "getReviewSvg", "getReviewPng"], over),
    "resume": replaced,
    "advanceTestClock": on_the_clock,
}


# An app's scenes each get a new app's key, and give a credential and the path's parameters.
def an_app(api, key):
    api.create(key, seats=[{"external_id": "81"}, {}])
    return key, {}


def a_player(api, key):
    api.create(key, seats=[{"external_id": "81"}, {}])
    return ok(api.post("/v1/players", {"external_id": "81"}, key), 201)["player_token"], {}


def a_guest(api, key):
    return key, {"player_id": ok(api.post("/v1/players", {}, key), 201)["player"]["id"]}


def a_ladder(api, key):
    return key, {"ladder": "s1"}


def a_queue(api, key):
    ok(api.put("/v1/app/queues/q", {"seat_count": 2}, key))
    return key, {"name": "q"}


def a_result(api, key):
    table = api.create(key, seats=[{"external_id": "81"}, {}])
    table.act("resign")
    return key, {"game_id": table.id}


def a_block(api, key):
    owner, other = (api.sign_in(key)["id"] for _ in range(2))
    block = ok(api.post(f"/v1/players/{owner}/blocks", {"player_id": other}, key), 201)
    return key, {"player_id": owner, "block_id": block["id"]}


def a_seat(api, key):
    return key, {"game_id": api.create(key, seats=2).id, "color": "red"}


@cache
def own_address():
    return f"http://127.0.0.1:{free_port()}/"


def a_webhook(api, key):
    """Its app never has a game, so only a sample is sent."""
    return key, {"webhook_id": ok(api.post("/v1/webhooks", {"url": own_address()}, key), 201)["id"]}


APP_SCENES = {
    "listGames": (an_app, a_player),
    "readFeed": (an_app,),
    **dict.fromkeys(["getPlayer", "editPlayer", "deletePlayer", "signOutPlayer"], (a_guest,)),
    **dict.fromkeys(["listResults", "getStats", "exportPlayer"], (a_guest,)),
    **dict.fromkeys(["getLadder", "deleteLadder"], (a_ladder,)),
    "listLadders": (an_app, a_player),
    "voidGame": (a_result,),
    **dict.fromkeys(["listQueues", "putQueue", "deleteQueue"], (a_queue,)),
    **dict.fromkeys(["createBlock", "listBlocks", "deleteBlock"], (a_block,)),
    "listPlayers": (an_app, a_player),
    **dict.fromkeys(["getApp", "getAppStats"], (an_app,)),
    "editApp": (an_app,),
    "getMe": (a_player,),
    "linkPlayer": (a_guest,),
    "replaceSeatToken": (a_seat,),
    "handSeatToBot": (a_seat,),
    "listWebhooks": (a_webhook,),
    "getWebhook": (a_webhook,),
    "deleteWebhook": (a_webhook,),
    "testWebhook": (a_webhook,),
    "listDeliveries": (a_webhook,),
}
# These work with no credential too, and some of their fields only with one.
OPEN_TO_APPS = {"createGame", "createPlayer", "findTable", "listLobby"}


def aim(case, api, redis_url):
    """Most cases get a scene that fits them, some any game, and some stay as they were drawn."""
    if str((case.query or {}).get("wait")).isdigit():
        case.query["wait"] = 0
    while len(urlencode(case.query or {}, doseq=True, errors="replace")) > LONGEST_QUERY:
        del case.query[max(case.query, key=lambda name: len(repr((name, case.query[name]))))]
    # Seeded by the case, so that a failure repeats while it is shrunk.
    chance = random.Random(repr((case.path_parameters, case.query, case.headers, case.body)))
    if chance.random() < 0.1:
        return
    case.headers.pop("Authorization", None)
    if isinstance(case.body, dict) and "record" in case.body and chance.random() < 0.5:
        case.body = {"record": api.create(seats=2).record()}
    if isinstance(case.body, dict) and "join_code" in case.body and chance.random() < 0.7:
        case.body["join_code"] = api.create(seats=[{"kind": "open"}] * 4).created["join_code"]
    if "code" in case.path_parameters and chance.random() < 0.5:
        case.path_parameters["code"] = api.create(seats=[{"kind": "open"}] * 2).created["join_code"]
    if isinstance(case.body, dict) and "emote" in case.body and chance.random() < 0.7:
        case.body["emote"] = "👍"
    if isinstance(case.body, dict) and "queue" not in case.body and "matchmaking" in case.path:
        case.body.setdefault("seat_count", 4)
    name = case.operation.definition.raw["operationId"]
    if name in APP_SCENES or (name in OPEN_TO_APPS and chance.random() < 0.4):
        scene = chance.choice(APP_SCENES.get(name, (an_app, a_player)))
        token, parameters = scene(api, new_app(redis_url)[1])
        case.path_parameters.update(
            {n: v for n, v in parameters.items() if f"{{{n}}}" in case.path}
        )
        if name == "createBlock" and chance.random() < 0.5:
            case.body = {"player_id": api.sign_in(token)["id"]}
        if name == "putQueue" and isinstance(case.body, dict):
            case.body.setdefault("seat_count", 4)
        case.headers["Authorization"] = f"Bearer {token}"
    elif "game_id" in case.path_parameters:
        fitting = FITTING_SCENE.get(name, to_roll)
        scene = fitting if chance.random() < 0.7 else chance.choice(SCENES)
        case.path_parameters["game_id"], token = scene(api)
        if "color" in case.path_parameters:
            case.path_parameters["color"] = "red"
        case.headers["Authorization"] = f"Bearer {token}"
    elif "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = str(uuid4())  # as it must be, with no credential
