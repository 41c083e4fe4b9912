"""One attempt at sending one signed message, as Standard Webhooks has it."""

import hmac
import time
from base64 import b64encode

import msgspec

from ludo import __version__
from ludo.feed.model import FeedItem
from ludo.feed.storage import EntryId
from ludo.store.keys import digest
from ludo.webhooks.http_client import HttpClient, Reply, Undelivered
from ludo.webhooks.model import Attempt
from ludo.webhooks.views import delivery_json


def id_of(app_id: str, url: str, shard: int, entry_id: EntryId) -> str:
    """By URL, so that a receiver can drop the repeats while it replaces a webhook."""
    return f"msg_{digest(f'{app_id} {url} {shard} {entry_id}').hex()}"


def send(
    client: HttpClient, secret: bytes, message_id: str, item: FeedItem, now: int, number: int = 1
) -> tuple[Attempt, Reply | None]:
    body = msgspec.json.encode(delivery_json(item))
    attempt = Attempt(message_id, now, item.game_id, item.seq, item.what.type, number)
    try:  # signed at the real time, even in a test service, since a receiver checks it by its clock
        reply = client.post(body, _headers(secret, message_id, int(time.time()), body))
    except Undelivered as failure:
        return msgspec.structs.replace(attempt, error=str(failure)), None
    return msgspec.structs.replace(attempt, status=reply.status), reply


def _headers(secret: bytes, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(secret, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": f"Ludo/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
