from collections.abc import Sequence
from typing import NamedTuple

from ludo.game.creation import GameRequest


class Record(NamedTuple):
    """A record as it was read. Its events are only claims until they have been replayed."""

    request: GameRequest  # what would create such a game
    version: int
    commitment: str
    secret: bytes | None
    scripted: Sequence[range]  # of roll numbers
    events: Sequence[object]


class BadRecord(Exception):
    """`seq` is the first event that cannot be right, if the fault lies in one."""

    def __init__(self, reason: str, seq: int | None = None) -> None:
        super().__init__(f"Event {seq} {reason}" if seq else reason)
        self.seq = seq
