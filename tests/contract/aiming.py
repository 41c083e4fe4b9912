"""Points fuzzed requests at real games, and keeps them from hanging or leaving the machine."""

import random
import re
from uuid import uuid4

from tests.contract.reading import objects_in

ADDRESS = re.compile(r"(.*_)?ur[li]s?")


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
    table = api.create(seats=[{}, {}, {"kind": "open"}])
    return table.id, table.host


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
    "rematch": over,
    "resume": replaced,
    "advanceTestClock": on_the_clock,
}


def aim(case, api):
    """Most cases get a game that fits them, some any game, and some stay as they were drawn."""
    if str((case.query or {}).get("wait")).isdigit():
        case.query["wait"] = 0
    # Seeded by the case, so that a failure repeats while it is shrunk.
    chance = random.Random(repr((case.path_parameters, case.query, case.headers, case.body)))
    if chance.random() < 0.1:
        return
    case.headers.pop("Authorization", None)
    if isinstance(case.body, dict) and "record" in case.body and chance.random() < 0.5:
        case.body = {"record": api.create(seats=2).record()}
    if isinstance(case.body, dict) and "join_code" in case.body and chance.random() < 0.7:
        case.body["join_code"] = api.create(seats=[{"kind": "open"}] * 4).created["join_code"]
    if "game_id" in case.path_parameters:
        fitting = FITTING_SCENE.get(case.operation.definition.raw["operationId"], to_roll)
        scene = fitting if chance.random() < 0.7 else chance.choice(SCENES)
        case.path_parameters["game_id"], token = scene(api)
        case.headers["Authorization"] = f"Bearer {token}"
    elif "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = str(uuid4())  # as it must be, with no credential
