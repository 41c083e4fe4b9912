"""Checks that a game's dice follow from the secret that was fixed before its first roll."""

import hashlib
import hmac
import re
import struct
from collections.abc import Mapping

from ludo_client.errors import VerificationError
from ludo_client.types import Record

EVEN_BELOW = 4294967292


def verify_dice(
    record: Record, commitment: str | None = None, rolls: Mapping[int, int] | None = None
) -> int:
    """Gives the number of rolls, or raises a VerificationError.

    `commitment` and `rolls`, which has each die by its event's `seq`, are what was seen in play.
    """
    dice, events = record["dice"], record["events"]
    has_ended = any(event["type"] in ("game_finished", "game_aborted") for event in events)
    _need(has_ended, "The game is not over.")
    is_whole = [event["seq"] for event in events] == list(range(1, record["version"] + 1))
    _need(is_whole, "Events are missing from the record.")
    _need(not dice.get("scripted"), "Scripted rolls cannot be checked.")
    _need(re.fullmatch("[0-9a-f]{64}", dice.get("secret", "")), "The secret is missing.")
    secret = bytes.fromhex(dice["secret"])
    fits = hashlib.sha256(secret).hexdigest() == dice["commitment"]
    _need(fits, "The secret does not fit the commitment.")
    _need(commitment in (None, dice["commitment"]), "The commitment has been changed.")
    rolled = [event for event in events if event["type"] in ("rolled", "rolled_for_start")]
    for number, event in enumerate(rolled, start=1):
        is_fair = event["die"] == _die_of(secret, number, event.get("salt", ""))
        _need(is_fair, f"The die of event {event['seq']} is not the secret's.")
    recorded = {event["seq"]: event.get("die") for event in events}
    for seq, die in (rolls or {}).items():
        _need(recorded.get(seq) == die, f"The die of event {seq} is not the one that was shown.")
    return len(rolled)


def _die_of(secret: bytes, number: int, salt: str) -> int:
    words: tuple[int, ...] = struct.unpack(
        ">8I", hmac.digest(secret, f"{number}:{salt}".encode(), "sha256")
    )
    return next(word for word in words if word < EVEN_BELOW) % 6 + 1


def _need(condition: object, fault: str) -> None:
    if not condition:
        raise VerificationError(fault)
