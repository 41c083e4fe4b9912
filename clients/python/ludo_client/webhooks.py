import base64
import hmac
import json
import re
import time
from collections.abc import Iterable
from typing import Protocol

from ludo_client.errors import VerificationError
from ludo_client.types import WebhookMessage

TOLERANCE_SECONDS = 300


class Headers(Protocol):
    """A dict, or the headers of any web framework."""

    def items(self) -> Iterable[tuple[str, str]]: ...


def verify_webhook(secret: str, body: bytes | str, headers: Headers) -> WebhookMessage:
    """Gives a webhook's message, or raises a VerificationError if it is forged or stale.

    `body` must be exactly as it arrived.
    """
    if not isinstance(body, bytes | str):
        raise TypeError("`body` must be the request's text or bytes, and not parsed JSON.")
    encoded = re.fullmatch(r"\s*whsec_([A-Za-z0-9+/]{32,86}={0,2})\s*", str(secret))
    if not encoded:
        raise ValueError("`secret` must be the webhook's, which begins with whsec_.")
    given = {name.lower(): value for name, value in headers.items()}
    names = ["webhook-id", "webhook-timestamp", "webhook-signature"]
    for name in names:
        if not given.get(name):
            raise VerificationError(f"The {name} header is missing.")
    message_id, timestamp, signatures = (given[name] for name in names)
    is_number = re.fullmatch("[0-9]{1,12}", timestamp)
    if not is_number or abs(time.time() - int(timestamp)) > TOLERANCE_SECONDS:
        raise VerificationError("The webhook-timestamp is more than five minutes from now.")
    signed = _bytes_of(f"{message_id}.{timestamp}.") + _bytes_of(body)
    mac = hmac.digest(base64.b64decode(encoded[1]), signed, "sha256")
    expected = b"v1," + base64.b64encode(mac)
    if not any(hmac.compare_digest(each, expected) for each in _bytes_of(signatures).split()):
        raise VerificationError("The webhook-signature is not of this body and this secret.")
    message: WebhookMessage = json.loads(body)
    return message


def _bytes_of(text: bytes | str) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="replace")
