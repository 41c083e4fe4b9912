"""The receipts of additions to a log, as fields of a few small hashes.

A key of its own would take five times the memory. A hash lasts as long as its latest receipt, so
each says when it lapses.
"""

from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.receipts import RECEIPT_TTL_MS, Receipt, key_of

HASHES_A_LOG = 16  # Redis keeps a hash compact only up to 128 fields, by default
FINGERPRINT_BYTES = 6  # it only tells a client's own bodies apart


def place(log_id: str, receipt_id: bytes) -> tuple[str, bytes]:
    """The key and the field."""
    return _key(log_id, receipt_id[0] % HASHES_A_LOG), receipt_id[1:11]


def keys_of(log_id: str) -> list[str]:
    return [_key(log_id, number) for number in range(HASHES_A_LOG)]


def can_hold(receipt: Receipt) -> bool:
    """If it stands for events and nothing else."""
    plain = Receipt(receipt.fingerprint, receipt.subject, receipt.after, receipt.until)
    return receipt == plain and 0 < receipt.after < receipt.until


def stage(commit: Commit, receipt_id: bytes, receipt: Receipt, now: int) -> None:
    """The document's own guard stands for this receipt's, but not for that of a whole one."""
    commit.expect(0, "EXISTS", key_of(keys.shard_of(receipt.subject), receipt_id))
    key, field = place(receipt.subject, receipt_id)
    lapses, count = (now + RECEIPT_TTL_MS) // 1000 + 1, receipt.until - receipt.after
    short = (receipt.fingerprint[:FINGERPRINT_BYTES], receipt.after, count, lapses)
    commit.write("HSET", key, field, codec.encode(short))
    commit.write("PEXPIRE", key, RECEIPT_TTL_MS)


def decode(data: bytes, log_id: str, now: int) -> Receipt | None:
    fingerprint, after, count, lapses = codec.decode(tuple[bytes, int, int, int], data)
    return Receipt(fingerprint, log_id, after, after + count) if now < lapses * 1000 else None


def _key(log_id: str, number: int) -> str:
    name = keys.digest(f"{log_id} {number}").hex()
    return keys.shared(keys.shard_of(log_id), f"receipts:{name}")
