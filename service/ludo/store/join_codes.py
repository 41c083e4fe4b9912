"""Codes that are easy to read aloud and type. Each is a number whose remainder is its shard."""

import re
import secrets

from ludo.store.keys import SHARDS

# Without those that pass for another: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
ALPHABET = "3479ACDEFHJKMNPRTWXY"
LENGTH = 8


def new_code(shard: int) -> str:
    base = len(ALPHABET)
    number = secrets.randbelow(base**LENGTH // SHARDS) * SHARDS + shard
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def tidy(typed: str) -> str | None:
    """None if this could be nobody's code. Case, spaces and dashes of any kind do not matter."""
    code = re.sub(r"[\s\-\u2010-\u2015\u2212]", "", typed).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def shard_of(code: str) -> int:
    base: int = len(ALPHABET)
    number: int = sum(ALPHABET.index(letter) * base**place for place, letter in enumerate(code))
    return number % SHARDS
