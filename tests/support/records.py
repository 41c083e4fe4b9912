"""Records for tests, and ways to spoil them."""

import copy
import random


def played(api, seed="record", **body):
    """A short whole game, some of whose rolls are salted."""
    table = api.create(
        **{"rules": {"preset": "beads", "pieces": 2}, "seats": [{"name": "Zoë"}, {}]} | body,
        test={"seed": seed},
    )
    chance = random.Random(seed)
    while table.game["status"] == "active":
        salted = table.game["turn"]["phase"] == "roll" and chance.random() < 0.3
        table.step(chance.choice, **{"salt": "sél"} if salted else {})
    return table


def spoiled(record, kind, nth=0, **changes):
    """A copy with one event of a kind changed, and that event's seq. A change may be a function."""
    record = copy.deepcopy(record)
    event = [event for event in record["events"] if event["type"] == kind][nth]
    for field, value in changes.items():
        event[field] = value(event[field]) if callable(value) else value
    return record, event["seq"]


def timeless(events):
    return [{name: value for name, value in event.items() if name != "at"} for event in events]
