"""Plays a record again through the rules.

Only the choices are taken from it: who acted, which die, which piece. The rules work out all that
follows, and the record must agree.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import Any, TypeVar

from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.game import autoplay, creation, seating, steps
from ludo.game.dice import FACES, MAX_SALT, Dice
from ludo.game.draft import Draft
from ludo.game.events import Actor, Event
from ludo.game.game import Game, Status
from ludo.game.seats import MAX_NAME, Seat, SeatKind
from ludo.records.record import BadRecord, Record
from ludo.schemas.events import EVENT_FIELDS, EventSchema, event_json
from ludo.schemas.fields import Many
from ludo.schemas.json import Json

T = TypeVar("T")

# A replay has times of its own, and `seq` is checked first.
COMPARED_FIELDS = [name for name in EVENT_FIELDS if name not in ("seq", "at")]
LATER_FIELDS = ("by", "end_reason")  # which version 1 may lack
# A generated client may read a list that is left out as empty, and send it back so.
LIST_FIELDS = [name for name, field in EventSchema().fields.items() if isinstance(field, Many)]

# The events that begin an action. Each other event follows from one of these, or from a join.
STEPS: dict[str, Callable[[Draft, Json], None]] = {
    "rolled": lambda draft, claim: steps.roll(draft, _color(claim), _text(claim, "salt", MAX_SALT)),
    "moved": lambda draft, claim: steps.move(draft, _color(claim), _piece(claim), _die(claim)),
    "seat_resigned": lambda draft, claim: _resign(draft, claim),
    "game_aborted": lambda draft, claim: _abort(draft, claim),
    "seat_left": lambda draft, claim: seating.leave(draft, _color(claim)),
    "game_started": lambda draft, claim: seating.start_without_the_vacant(draft),
    "timed_out": lambda draft, claim: autoplay.time_out(draft, _color(claim)),
    "seat_replaced": lambda draft, claim: _replace(draft, claim),
    "seat_resumed": lambda draft, claim: seating.resume(draft, _color(claim)),
    "last_round": lambda draft, claim: steps.call_last_round(draft),
    "rematch_created": lambda draft, claim: seating.note_rematch(draft, _rematch_id(claim)),
    "game_voided": lambda draft, claim: steps.void(draft),
}


class Replay:
    def __init__(self, record: Record, game_id: str, commitment: str, now: int) -> None:
        self._claims = record.events
        self.names = [seat.name for seat in record.request.seats]  # the roster
        self._steps = STEPS | {"seat_joined": self._join}
        script = Dice(b"", bytes(_faces(record.events)), runs_out=True)
        try:
            self._draft = creation.begin(game_id, record.request, commitment, script, now)
        except Refusal as refusal:
            raise BadRecord(f"No such game can be set up. {refusal.detail}") from None

    @property
    def game(self) -> Game:
        return self._draft.game

    @property
    def log(self) -> list[Event]:
        """It may run past the record's end, if that lies in the middle of an action."""
        return self._draft.events

    def name_at(self, seat: Seat) -> str | None:
        return None if seat.person is None else self.names[seat.person]

    def run(self, until: int) -> Iterator[Event]:
        """Yields each event that the record has right, to the end of event `until`'s action."""
        checked = 0
        while checked < until:
            refusal = self._attempt(checked)
            for event in self.log[checked : len(self._claims)]:
                checked += 1
                _compare(event_json(event, checked, self.name_at), self._claim(checked))
                yield event
            if refusal:
                raise self._blame(checked + 1, refusal)

    def _attempt(self, checked: int) -> Refusal | None:
        try:
            if checked:
                self._step(checked + 1)
            steps.follow_through(self._draft)
        except Refusal as refusal:
            return refusal
        return None

    def _step(self, seq: int) -> None:
        claim = self._claim(seq)
        kind = claim.get("type")
        if not isinstance(kind, str) or kind not in self._steps:
            raise BadRecord(f"is {_show(kind)}, which nothing before it leads to.", seq)
        try:
            self._steps[kind](self._draft, claim)
        except _Misspelt as error:
            raise BadRecord(
                f"has {error}: {_show(claim.get(str(error)))}, which cannot be.", seq
            ) from None
        if len(self.log) < seq:
            raise BadRecord(f"({kind}) cannot happen at this point.", seq)

    def _join(self, draft: Draft, claim: Json) -> None:
        """Bots fill all the vacant seats in one action, and an invited seat is its own player's."""
        color, name = _color(claim), _text(claim, "name", MAX_NAME)
        if _choice(claim, "kind", (SeatKind.HUMAN, SeatKind.BOT)) is SeatKind.BOT:
            seating.fill_with_bots(draft)
        elif (seat := draft.game.seat(color)).invited:
            seating.accept_invitation(draft, color, self._enter(self.name_at(seat) or name))
        else:
            seating.join(draft, Seat(color, person=self._enter(name)))

    def _enter(self, name: str | None) -> int:
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)

    def _claim(self, seq: int) -> Json:
        claim = self._claims[seq - 1]
        if not isinstance(claim, dict):
            raise BadRecord("is not a JSON object.", seq)
        if not _same(claim.get("seq"), seq):
            found = _show(claim.get("seq"))
            raise BadRecord(f"is missing or out of order: seq {found} is in its place.", seq)
        return claim

    def _blame(self, seq: int, refusal: Refusal) -> BadRecord:
        if seq > len(self._claims):
            return BadRecord("is missing: the record stops in the middle of an action.", seq)
        claim = self._claim(seq)
        if refusal.code is not Code.DICE_EXHAUSTED:
            reason, _, _ = refusal.detail.partition(". ")  # the rest is advice to a player
            return BadRecord(f"({claim['type']}) breaks the rules: {reason.rstrip('.')}.", seq)
        return BadRecord(f"must be a roll of 1 to 6, not {_show(claim.get('die'))}.", seq)


class _Misspelt(Exception):
    """Names a field whose value is of the wrong kind."""


def _faces(claims: Sequence[object]) -> Iterator[int]:
    rolls = (
        c for c in claims if isinstance(c, dict) and c.get("type") in ("rolled", "rolled_for_start")
    )
    dice: Iterator[Any] = (roll.get("die") for roll in rolls)
    return takewhile(lambda die: type(die) is int and die in FACES, dice)


def _color(claim: Json) -> Color:
    return _choice(claim, "color", tuple(Color))


def _resign(draft: Draft, claim: Json) -> None:
    """Before the start, only the absent resign, all at once."""
    if draft.game.status is Status.WAITING and draft.game.options.start_by:
        autoplay.start_late(draft)
    else:
        seating.resign(draft, _color(claim), _by(claim))


def _replace(draft: Draft, claim: Json) -> None:
    (seating.resign if claim.get("left") else seating.hand_to_bot)(draft, _color(claim), _by(claim))


def _abort(draft: Draft, claim: Json) -> None:
    if _same(claim.get("by"), Actor.CLOCK) and draft.game.options.start_by:
        autoplay.start_late(draft)
    else:
        steps.abort(draft, _by(claim))


def _by(claim: Json) -> Actor | None:
    """What the clock does follows from a timeout, and so cannot begin an action."""
    return _choice(claim, "by", (None, *(actor for actor in Actor if actor is not Actor.CLOCK)))


def _rematch_id(claim: Json) -> str:
    if not (rematch_id := _text(claim, "rematch_id", 64)):
        raise _Misspelt("rematch_id")
    return rematch_id


def _choice(claim: Json, field: str, choices: tuple[T, ...]) -> T:
    for choice in choices:
        if _same(claim.get(field), choice):
            return choice
    raise _Misspelt(field)


def _piece(claim: Json) -> int:
    piece = claim.get("piece")
    if type(piece) is not int or piece < 0:
        raise _Misspelt("piece")
    return piece


def _die(claim: Json) -> int | None:
    return _choice(claim, "die", (None, *FACES))


def _text(claim: Json, field: str, longest: int) -> str | None:
    text = claim.get(field)
    if text is None:
        return None
    if (
        not isinstance(text, str)
        or len(text) > longest
        or text.encode(errors="ignore").decode() != text
    ):
        raise _Misspelt(field)
    return text


def _compare(expected: Json, claim: Json) -> None:
    for field in COMPARED_FIELDS:
        found, due = claim.get(field), expected.get(field)
        is_excused = (field in LATER_FIELDS and found is None) or (
            field in LIST_FIELDS and found == [] and due is None
        )
        if not is_excused and not _same(found, due):
            reason = f"has {field}: {_show(found)}, where the rules give {_show(due)}."
            raise BadRecord(reason, expected["seq"])


def _same(found: Any, due: object) -> bool:
    """As strict as a request: 1 is not true, but " Red" is red."""
    match due:
        case StrEnum():
            return isinstance(found, str) and found.strip().lower() == due
        case list():
            return (
                isinstance(found, list) and len(found) == len(due) and all(map(_same, found, due))
            )
        case dict():
            return isinstance(found, dict) and all(_same(found.get(key), due[key]) for key in due)
    return type(found) is type(due) and found == due


def _show(value: object) -> str:
    """Short and in ASCII, since a record's text may end up on a terminal."""
    text = ""
    for chunk in json.JSONEncoder().iterencode(value):
        if len(text := text + chunk) > 80:
            return text[:80] + "..."
    return "nothing" if value is None else text
