"""Bodies for an import, each exactly as large as is allowed."""

import random

from msgspec import json

from ludo.engine.rules import Overshoot, Preset, Rules
from ludo.game import commands, creation
from ludo.game.decide import decide
from ludo.game.dice import Dice
from ludo.game.game import MAX_EVENTS
from ludo.game.options import Options
from ludo.games.transfer.schemas import MAX_IMPORT
from ludo.records.export import record_json

SECRET = bytes(32)
LONGEST_ACTION = 4  # events


def legal(quick):
    """Records that must be imported, by name."""
    events = 200 if quick else MAX_EVENTS - LONGEST_ACTION
    yield "a long game", _padded({"record": long_game(events)})
    yield "a long roll-off", _padded({"record": _long_roll_off(events)})


def junk(quick):
    """Bodies that must be refused, by name. Each is slow to read in its own way."""
    room = 20_000 if quick else MAX_IMPORT - 10_000

    def copies(item, most=None):
        return ([item] * (room // (len(json.encode(item)) + 1)))[:most]

    def with_ranges(item):
        record = long_game(0)
        record["dice"]["scripted"] = copies(item, MAX_EVENTS // 2)
        return record | {"events": [{}]}

    records = {
        "empty arrays": copies([]),
        "nested arrays": copies(json.decode("[" * 100 + "]" * 100)),
        "empty objects": copies({}),
        "fractions": copies(0.1),
        "long numbers": copies(10**4000),
        "one wide object": {f"{key:05x}": 0 for key in range(room // 10)},
        "scripted ranges": with_ranges({"first": 1, "last": 1}),
        "misspelt ranges": with_ranges({f"first_last{key}": 1 for key in range(20)}),
    }
    for name, record in records.items():
        yield name, _padded({"record": record})


def long_game(length):
    """Random play in which no piece is let home, so that all of them bounce in the end."""
    chance = random.Random(0)
    rules = Rules.resolve(overshoot=Overshoot.BOUNCE)
    game, log = _create(rules, Dice(SECRET))
    while len(log) < length:
        dice = Dice(SECRET, bytes([chance.randint(1, 6)]), script_after=game.rolls)
        after, events = decide(game, dice, commands.Roll(None), 0)
        if moves := after.turn.legal_moves:
            move = chance.choice(moves)
            if move.target == rules.board.home:
                continue
            after, more = decide(after, dice, commands.MovePiece(None, move.piece), 0)
            events += more
        game = after
        log += events
    return _record(game, log)


def _long_roll_off(length):
    """All four seats tie again and again, so the whole record is a single action."""
    ties = [1, 1, 1, 1] * (length // 4 - 2)
    return _record(*_create(Rules.resolve(Preset.BEADS), Dice(SECRET, bytes([*ties, 6, 1, 1, 1]))))


def _create(rules, dice):
    request = creation.GameRequest(rules, options=Options(is_test=True))
    return creation.create("benchmark", request, dice, 0)


def _record(game, log):
    return record_json(game, log, lambda _: None, SECRET)


def _padded(body):
    return json.encode(body).ljust(MAX_IMPORT)
