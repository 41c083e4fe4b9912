"""What the Python library's tests share."""

PAIR = [{}, {}]
NEAR_THE_END = {"seed": "near", "position": {"red": [45, 56, 56, 56], "yellow": [45, 56, 56, 56]}}


def first(turn, _):
    return turn["legal_moves"][0]


def seqs(events):
    return [event["seq"] for event in events]


def up_to(last, start=1):
    return list(range(start, last + 1))


def heard(table):
    events = []
    table.on_change(lambda change: events.extend(change.events))
    return events
