from msgspec import Struct

from ludo.engine.color import Color
from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

RECEIPT_TTL_MS = 24 * 60 * 60 * 1000
LONGEST_REQUEST_MS = 5 * 60 * 1000


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Proof that a request took effect, with just enough to answer it again."""

    fingerprint: bytes
    subject: str = ""  # the name of the document that it answered with
    after: int = 0  # its events are those after this seq...
    until: int = 0  # ...up to and including this one
    nonce: bytes = b""  # its tokens are derived from this
    color: Color | None = None  # the seat that it gave out
    party_code: str | None = None
    masked_subject: bytes = b""  # in place of a subject that must not outlast its document
    is_renewal: bool = False  # it carried on a search, rather than beginning one


def key_of(shard: int, receipt_id: bytes) -> str:
    return keys.shared(shard, f"receipt:{receipt_id.hex()}")


def read(database: Database, shard: int, receipt_id: bytes) -> Receipt | None:
    stored = database.call("GET", key_of(shard, receipt_id))
    return codec.decode(Receipt, stored) if stored else None


def stage_receipt(commit: Commit, shard: int, receipt_id: bytes, receipt: Receipt) -> None:
    key = key_of(shard, receipt_id)
    commit.expect(0, "EXISTS", key)
    commit.write("SET", key, codec.encode(receipt), "PX", RECEIPT_TTL_MS)


def claim_key(database: Database, receipt_id: bytes, fingerprint: bytes) -> bytes | None:
    """Returns the fingerprint that an earlier request with this idempotency key had, if any."""
    arguments = (fingerprint, RECEIPT_TTL_MS, LONGEST_REQUEST_MS)
    seen: bytes | None = database.run(scripts.CLAIM, _claim(receipt_id), arguments, durable=True)
    return seen


def release_key(database: Database, receipt_id: bytes) -> None:
    database.run(scripts.CLAIM, _claim(receipt_id))


def _claim(receipt_id: bytes) -> list[str]:
    """On the shard that the idempotency key gives, wherever the receipt itself goes."""
    shard, name = keys.shard_for(receipt_id), receipt_id.hex()
    return [keys.shared(shard, f"{kind}:{name}") for kind in ("fingerprint", "claimants")]
