"""Dice that can be checked: each roll follows from a secret whose hash is shown beforehand."""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

SECRET_BYTES = 32
MAX_PENDING = 2000
FACES = range(1, 7)
MAX_SALT = 64
# The largest multiple of six that fits 32 bits: the words above it would favour low faces.
UNBIASED_BELOW = 4294967292


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def derive_die(secret: bytes, number: int, salt: str | None = None) -> int:
    """Roll `number`, counted from 1. Released clients verify this formula: it never changes."""
    digest = hmac.digest(secret, f"{number}:{salt or ''}".encode(), "sha256")
    word: int = next(word for word in struct.unpack(">8I", digest) if word < UNBIASED_BELOW)
    return word % 6 + 1


class Dice(Struct, frozen=True, omit_defaults=True):
    """A game's source of rolls. Rolling does not change it: a roll depends only on its number."""

    secret: bytes
    script: bytes = b""  # faces that come before the secret's
    script_after: int = 0  # the rolls made before the script's first
    runs_out: bool = False  # whether the script is all there is
    seeded: bool = False
    refilled_at: int = 0  # when a game that was waiting for dice got more

    @classmethod
    def make(
        cls, fresh_secret: bytes, seed: str | None = None, script: Sequence[int] | None = None
    ) -> Self:
        return cls(
            secret=fresh_secret if seed is None else hashlib.sha256(seed.encode()).digest(),
            script=bytes(script or ()),
            runs_out=seed is None and script is not None,
            seeded=seed is not None,
        )

    def is_scripted(self, number: int) -> bool:
        return 0 < number - self.script_after <= len(self.script)

    def can_roll(self, number: int) -> bool:
        return not self.runs_out or self.is_scripted(number)

    def roll(self, number: int, salt: str | None = None) -> int:
        if self.is_scripted(number):
            return self.script[number - self.script_after - 1]
        return derive_die(self.secret, number, salt)

    def luck(self, number: int, in_hand: int = 1) -> int:
        """For a bot's choice after a roll. It is apart from the dice, and gives none away."""
        digest = hmac.digest(self.secret, b"bot:%d" % number, "sha256")
        return int.from_bytes(digest) >> 64 * (in_hand - 1)  # other bits for each move of a hand

    def for_rematch(self, fresh_secret: bytes) -> Self:
        """A seeded game's rematch is seeded too, so that a whole series repeats."""
        return self.make(fresh_secret, f"rematch:{self.secret.hex()}" if self.seeded else None)

    def extended(self, rolls_made: int, faces: Sequence[int]) -> Self:
        """Drops the used part of the script, and adds to what is left."""
        pending = self.script[rolls_made - self.script_after :]
        return replace(self, script=pending + bytes(faces), script_after=rolls_made)

    def __repr__(self) -> str:
        return "Dice(<secret>)"
