"""The dice that were rolled last, and what has become of them. With one die, a hand has one."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.engine.turn import PassReason, Turn
from ludo.game.events import Event, Moved, Rolled, TurnPassed, TurnStarted


class LastHand(NamedTuple):
    color: Color
    faces: tuple[int, ...]  # as they were rolled
    unplayed: tuple[int, ...]
    is_held: bool  # so those are still to be played
    is_lost: bool  # so those had no move
    passed: PassReason | None

    def held(self) -> list[bool]:
        """For each face. Of equal faces, the first is the first to be played."""
        left = Counter(self.unplayed if self.is_held else ())
        return [self.faces[at:].count(face) <= left[face] for at, face in enumerate(self.faces)]


def last_hand(rules: Rules, turn: Turn | None, recent: Sequence[Event]) -> LastHand | None:
    """`turn` is the one in which someone is to act, if any."""
    plays = [e for e in recent if isinstance(e, Rolled | Moved | TurnPassed | TurnStarted)]
    rolls = [(at, event) for at, event in enumerate(plays) if isinstance(event, Rolled)]
    if not rolls:
        return None
    at, last = rolls[-1]
    since, is_held = plays[at + 1 :], bool(turn and turn.hand)
    if turn and turn.is_filling:
        faces = turn.hand
    elif rules.stacks_sixes:
        sixes = takewhile(lambda e: isinstance(e, Rolled) and e.die == 6, reversed(plays[:at]))
        faces = (*(6 for _ in sixes), last.die)
    else:
        faces = tuple(roll.die for _, roll in rolls[-rules.dice_a_roll :])
    played = Counter(e.move.die or last.die for e in since if isinstance(e, Moved))
    passed = next((e.reason for e in since if isinstance(e, TurnPassed)), None)
    # If a roll is owed, no event says that the rest of a hand was lost.
    rolls_on = bool(turn and not turn.hand and since and isinstance(since[-1], Moved))
    unplayed = tuple((Counter(faces) - played).elements())
    return LastHand(last.color, faces, unplayed, is_held, bool(passed) or rolls_on, passed)
