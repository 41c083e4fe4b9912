from msgspec import Struct

from ludo.engine.color import Color

RECEIPT_TTL_MS = 24 * 60 * 60 * 1000


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Proof that a request took effect, with just enough to answer it again."""

    fingerprint: bytes
    game_id: str
    after: int  # its events are those after this seq...
    until: int  # ...up to and including this one
    nonce: bytes = b""  # its tokens are derived from this
    color: Color | None = None  # the seat that it gave out
