"""The receipts of a game's actions, as fields of a few small hashes.

A key of its own would take five times the memory. A hash lasts as long as its latest receipt, so
each says when it lapses. They are written only with their game, which release 1.0.0 then refuses
to read: it would not look here, and so could make an action twice.
"""

from ludo.accounts.credentials import digest
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.receipts import RECEIPT_TTL_MS, Receipt

HASHES_A_GAME = 16  # Redis keeps a hash compact only up to 128 fields, by default
FINGERPRINT_BYTES = 6  # it only tells a client's own bodies apart


def place(game_id: str, receipt_id: bytes) -> tuple[str, bytes]:
    """The key and the field."""
    name = digest(f"{game_id} {receipt_id[0] % HASHES_A_GAME}").hex()
    return keys.short_receipts(keys.shard_of(game_id), name), receipt_id[1:11]


def can_hold(receipt: Receipt) -> bool:
    """If it stands for events and nothing else."""
    plain = Receipt(receipt.fingerprint, receipt.subject, receipt.after, receipt.until)
    return receipt == plain and 0 < receipt.after < receipt.until


def stage(commit: Commit, receipt_id: bytes, receipt: Receipt, now: int) -> None:
    """The game's own guard stands for this receipt's, but not for that of a whole one."""
    commit.expect(0, "EXISTS", keys.receipt(keys.shard_of(receipt.subject), receipt_id.hex()))
    key, field = place(receipt.subject, receipt_id)
    lapses, count = (now + RECEIPT_TTL_MS) // 1000 + 1, receipt.until - receipt.after
    short = (receipt.fingerprint[:FINGERPRINT_BYTES], receipt.after, count, lapses)
    commit.write("HSET", key, field, codec.encode(short))
    commit.write("PEXPIRE", key, RECEIPT_TTL_MS)


def decode(data: bytes, game_id: str, now: int) -> Receipt | None:
    fingerprint, after, count, lapses = codec.decode(tuple[bytes, int, int, int], data)
    return Receipt(fingerprint, game_id, after, after + count) if now < lapses * 1000 else None
