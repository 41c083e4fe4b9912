"""Checks a record against the rules and its dice against their commitment. It needs no service."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game.dice import commitment_to, derive_die
from ludo.game.events import DieEvent, Event
from ludo.game.game import Game
from ludo.game.seats import NameAt
from ludo.records.record import BadRecord, Record
from ludo.records.replay import Replay


class Verdict(NamedTuple):
    game: Game
    log: Sequence[Event]
    name_at: NameAt
    faces: Counter[tuple[Color, int]]
    checked: int  # rolls that follow from the secret
    salted: int  # of those
    scripted: int


def verify_record(record: Record) -> Verdict:
    secret = record.secret
    if secret is not None and commitment_to(secret) != record.commitment:
        raise BadRecord("The dice secret is not the one that the commitment was made to.")
    replay = Replay(record, "", record.commitment, 0)
    faces: Counter[tuple[Color, int]] = Counter()
    runs = sorted(record.scripted, key=lambda run: -run.start)
    number = checked = salted = scripted = 0
    for seq, event in enumerate(replay.run(len(record.events)), 1):
        if not isinstance(event, DieEvent):
            continue
        number += 1
        faces[event.color, event.die] += 1
        while runs and runs[-1].stop <= number:
            runs.pop()
        if runs and number in runs[-1]:
            scripted += 1
        elif secret is not None:
            if (due := derive_die(secret, number, event.salt)) != event.die:
                raise BadRecord(
                    f"shows a {event.die}, but the secret gives {due} for roll {number}.", seq
                )
            checked += 1
            salted += bool(event.salt)
    _check_whole(record, replay.game)
    return Verdict(replay.game, replay.log, replay.name_at, faces, checked, salted, scripted)


def _check_whole(record: Record, game: Game) -> None:
    count = len(record.events)
    if count < max(game.version, record.version):
        raise BadRecord("is missing: the record is cut short.", count + 1)
    if count > record.version:
        raise BadRecord(f"is past the record's own version, {record.version}.", record.version + 1)
    if game.is_over and record.secret is None:
        raise BadRecord("The game is over, but the record lacks its dice secret.")
    if not game.is_over and record.secret is not None:
        raise BadRecord("is missing: the dice secret is shown, so the game had ended.", count + 1)
