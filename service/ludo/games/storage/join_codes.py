"""Codes that are easy to read aloud and type. Each is a number whose remainder is its shard."""

import re
import secrets
import unicodedata
from itertools import pairwise
from urllib.parse import unquote

from ludo.errors import Code, Refusal
from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.searches import LONGEST_KEPT_MS
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.keys import SHARDS
from ludo.store.receipts import RECEIPT_TTL_MS
from ludo.store.redis.database import Database

# Without those that pass for another: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
ALPHABET = "3479ACDEFHJKMNPRTWXY"
LENGTH = 8


def new_code(shard: int) -> str:
    base = len(ALPHABET)
    number = secrets.randbelow(base**LENGTH // SHARDS) * SHARDS + shard
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def tidy(typed: str) -> str:
    """The code in what was typed or pasted, which may be a link or a whole invitation."""
    text = unicodedata.normalize("NFKC", unquote(typed)).upper()
    linked = re.search(r"/JOIN/([^/?#&\s]+)", text)
    whole, words = _letters(linked[1] if linked else text), re.split(r"[\s/?#&=:]+", text)
    halves = (a + b for a, b in pairwise(map(_letters, words)) if len(a) == len(b))
    found = set(filter(_is_code, [*map(_letters, words), *halves]))
    if len(codes := {whole} if _is_code(whole) else found) == 1:
        return codes.pop()
    if len(codes) > 1:
        fault = "This text holds several join codes. Send just one."
    elif len(whole) != LENGTH:
        fault = f"A join code has {LENGTH} characters, and this has {len(whole)}. Check it."
    else:
        wrong = " or ".join(dict.fromkeys(letter for letter in whole if letter not in ALPHABET))
        fault = f"No join code has {wrong} in it: they are made of {ALPHABET}. Check it."
    raise Refusal(Code.NOT_FOUND, fault)


def shard_of(code: str) -> int:
    base: int = len(ALPHABET)
    number: int = sum(ALPHABET.index(letter) * base**place for place, letter in enumerate(code))
    return number % SHARDS


def find(database: Database, code: str) -> str | None:
    """The id of the game that has this join code or party code."""
    found = database.call("GET", _key(code))
    return found.decode() if found else None


def stage(commit: Commit, before: HostedGame | None, after: HostedGame) -> None:
    """A code outlives its use by as long as a join can be retried."""
    if before and before.game.status is not Status.WAITING:
        return
    retried_until = after.updated_at + RECEIPT_TTL_MS
    if after.join_code:
        if before is None:
            commit.expect(0, "EXISTS", _key(after.join_code))
        until = max(after.expires_at if after.game.status is Status.WAITING else 0, retried_until)
        commit.write("SET", _key(after.join_code), after.game.id, "PXAT", until)
    for code in _party_codes(after) - _party_codes(before):
        commit.expect(0, "EXISTS", _key(code))
        commit.write("SET", _key(code), after.game.id, "PXAT", retried_until + LONGEST_KEPT_MS)


def stage_removal(commit: Commit, hosted: HostedGame) -> None:
    for code in filter(None, {hosted.join_code, *_party_codes(hosted)}):
        commit.write("DEL", _key(code))


def _party_codes(hosted: HostedGame | None) -> set[str]:
    return {s.party_code for s in hosted.searches if s.party_code} if hosted else set()


def _letters(text: str) -> str:
    """Less spaces, punctuation, symbols and the invisible marks that come with a paste."""
    return "".join(filter(str.isalnum, text))


def _is_code(letters: str) -> bool:
    return len(letters) == LENGTH and set(letters) <= set(ALPHABET)


def _key(code: str) -> str:
    return keys.shared(shard_of(code), f"code:{code}")
