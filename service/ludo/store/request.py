import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass, field
from typing import NamedTuple

from ludo.errors import Code, Refusal
from ludo.store.keys import digest
from ludo.store.services import Services


class Payer(NamedTuple):
    name: str
    share: int = 1  # how many callers' allowances it has


@dataclass(frozen=True, slots=True)
class Request:
    """What the store needs of a request: how to know it if it comes again, and who pays for it."""

    services: Services
    credential: str | None = field(default=None, repr=False)
    idempotency_key: str | None = field(default=None, repr=False)
    path: str = ""
    fingerprint: bytes = b""  # of the body

    @property
    def receipt_id(self) -> bytes | None:
        return digest(f"receipt\n{self._identity()}") if self.idempotency_key else None

    def payers(self, as_crowd: bool = False) -> list[Payer]:
        """Nobody pays for what the service does by itself."""
        return []

    def mint(self, prefix: str, nonce: bytes, holder: str = "") -> str:
        """A token that can be derived again only from both the nonce and this very request.

        The nonce is kept in the receipt, so without an idempotency key it is not kept at all.
        """
        token = hmac.digest(nonce, f"{prefix}\n{holder}\n{self._identity()}".encode(), "sha256")
        return f"{prefix}_{b32encode(token[:20]).decode().lower()}"

    def mask(self, data: bytes) -> bytes:
        """Hides data from all but this very request. Masking it again gives it back."""
        pad = hashlib.shake_256(f"mask\n{self._identity()}".encode()).digest(len(data))
        return bytes(a ^ b for a, b in zip(data, pad, strict=True))

    def require_same_body(self, first_fingerprint: bytes) -> None:
        if not self.fingerprint.startswith(first_fingerprint):  # which may have been shortened
            detail = (
                "This Idempotency-Key was used with another body. Use a new key for each request."
            )
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, detail)

    def _identity(self) -> str:
        return f"{self.credential or ''}\n{self.path}\n{self.idempotency_key}"
