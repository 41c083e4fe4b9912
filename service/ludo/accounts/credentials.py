import hashlib
from typing import NamedTuple

from ludo.players.model import Player

# A key or a player token begins with its owner's id under another prefix, so it needs no index.
KEY_PREFIX, TOKEN_PREFIX = "key_", "ptok_"


def digest(text: str) -> bytes:
    """The only form in which credentials and idempotency keys are stored."""
    return hashlib.sha256(text.encode()).digest()[:16]


class Account(NamedTuple):
    """Whom an app key or a player token stands for."""

    app_id: str | None  # the app itself, or the player's
    player: Player | None = None
    revocations: int = 0  # for a key: its app's, when the key was checked
