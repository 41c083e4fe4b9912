from msgspec import Struct

from ludo.engine.color import Color
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

RECEIPT_TTL_MS = 24 * 60 * 60 * 1000


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Proof that a request took effect, with just enough to answer it again."""

    fingerprint: bytes
    subject: str = ""  # the id of the game, or the name of the document, that it answered with
    after: int = 0  # its events are those after this seq...
    until: int = 0  # ...up to and including this one
    nonce: bytes = b""  # its tokens are derived from this
    color: Color | None = None  # the seat that it gave out


def stage_receipt(commit: Commit, shard: int, receipt_id: bytes, receipt: Receipt) -> None:
    key = keys.receipt(shard, receipt_id.hex())
    commit.expect(0, "EXISTS", key)
    commit.write("SET", key, codec.encode(receipt), "PX", RECEIPT_TTL_MS)


def await_replicas(database: Database, shard: int) -> None:
    """Before a repeat is acknowledged: the first try's commit may never have reached a replica."""
    if database.replicas:
        commit = Commit()
        commit.write("SET", keys.barrier(shard), "", "PX", 60_000)
        commit.send(database)


def fingerprint_seen(database: Database, receipt_id: bytes) -> bytes | None:
    seen: bytes | None = database.call(
        "GET", keys.fingerprint(keys.shard_for(receipt_id), receipt_id.hex())
    )
    return seen


def note_fingerprint(database: Database, receipt_id: bytes, fingerprint: bytes) -> None:
    """On the shard that the idempotency key gives, wherever the receipt itself went."""
    commit = Commit()
    commit.write(
        "SET",
        keys.fingerprint(keys.shard_for(receipt_id), receipt_id.hex()),
        fingerprint,
        "NX",
        "PX",
        RECEIPT_TTL_MS,
    )
    commit.send(database)
