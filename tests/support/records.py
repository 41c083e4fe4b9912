"""Records for tests, and ways to spoil them."""

import copy
import random

OPEN, BOT, EASY = {"kind": "open"}, {"kind": "bot"}, {"kind": "bot", "level": "easy"}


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


def gathered(api):
    """People join and leave, bots fill the rest, and all roll for the start."""
    table = api.create(
        rules={"opening": "roll_off", "entry_rolls": [1, 2, 3, 4, 5, 6]},
        seats=[{"name": "Zoë"}, OPEN, OPEN, OPEN],
        test={"seed": "gathered"},
    )
    table.join(name="Early")
    table.act("resign", table.tokens.pop("green"))
    table.join(name="<b>Åsa</b>", color="yellow")
    table.act("start", table.host, open_seats="bots")
    table.step()
    return table


def thinned(api):
    """It starts without its first seat, which stayed open, and its dice run out."""
    table = api.create(
        seats=[OPEN, {}, EASY, OPEN],
        auto_move=True,
        test={"dice": [6, 2, 6], "position": {"red": [4, -1, -1, -1]}},
    )
    table.act("start", table.host, open_seats="drop")
    table.roll()
    table.roll()
    return table


def taken_over(api):
    """A paced bot replaces a seat that timed out, until its player resumes."""
    table = api.create(
        rules={"entry_rolls": [1, 2, 3, 4, 5, 6]},
        seats=[{}, EASY],
        bot_delay_ms=1000,
        clock={"seconds": 5, "max_timeouts": 2, "then": "bot"},
        test={"seed": "taken over", "manual_clock": True},
    )
    while table.seat("red")["kind"] == "human":
        table.advance(1)
    table.advance(3)
    table.act("resume", table.tokens["red"])
    return table


def forfeited(api):
    """Timeouts end it, and a rematch is asked for."""
    table = api.create(
        seats=[{"name": "Zoë"}, {"name": "Ravi"}, {}],
        clock={"seconds": 5, "max_timeouts": 2},
        test={"seed": "forfeited", "dice": [6, 2], "manual_clock": True},
    )
    table.advance(3600)
    table.rematch(table.tokens["red"])
    return table


def rematched(api):
    """A rematch that one seat accepts and another lets go to a bot."""
    table = forfeited(api)
    again = table.rematch(table.tokens["green"])
    again.act("start", again.host, open_seats="bots")
    again.advance(5)
    return again


INVITED = {"invited": True}


def started_late(api):
    """One invited seat joins and gives its name, one forfeits, and the rest roll for the start."""
    table = api.create(
        rules={"opening": "roll_off"},
        seats=[INVITED, INVITED, {}],
        start_by={"seconds": 60, "then": "forfeit"},
        test={"seed": "started late", "manual_clock": True},
    )
    table.act("join", table.tokens["green"], name="Ravi")
    table.advance(60)
    table.step()
    return table


def left_to_bots(api):
    """The service rolls, an easy bot fills a seat, and bots play on for two who leave."""
    table = api.create(
        seats=[{}, {}, {}, OPEN],
        auto_roll=True,
        auto_move=True,
        bot_delay_ms=1000,
        bot_level="easy",
        on_resign="bot",
        clock={"seconds": 5, "max_timeouts": 1},
        start_by={"seconds": 1, "then": "bots"},
        test={"seed": "left to bots", "dice": [6, 6], "manual_clock": True},
    )
    table.advance(1)
    table.act("resign", table.tokens["green"])
    table.advance(12)
    return table


def no_show(api):
    table = api.create(
        seats=2,
        clock={"seconds": 5, "no_show": "abort"},
        test={"dice": [1, 1], "manual_clock": True},
    )
    table.roll()
    table.advance(5)
    return table


TABLES = (gathered, thinned, taken_over, forfeited, rematched, started_late, left_to_bots, no_show)


def spoiled(record, kind, /, nth=0, **changes):
    """A copy with one event of a kind changed, and that event's seq. A change may be a function."""
    record = copy.deepcopy(record)
    event = [event for event in record["events"] if event["type"] == kind][nth]
    for field, value in changes.items():
        event[field] = value(event[field]) if callable(value) else value
    return record, event["seq"]


def timeless(events):
    return [{name: value for name, value in event.items() if name != "at"} for event in events]


def importable(record):
    """Its events as an import keeps them: without the original game's rematch."""
    return [event for event in record["events"] if event["type"] != "rematch_created"]
