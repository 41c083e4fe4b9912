import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass, field

from ludo.usecases.backend import Backend


def digest(text: str) -> bytes:
    """The only form in which credentials and idempotency keys are stored."""
    return hashlib.sha256(text.encode()).digest()[:16]


@dataclass(frozen=True, slots=True)
class Call:
    """One request: who makes it, and how to know it if it comes again."""

    backend: Backend
    credential: str | None = field(default=None, repr=False)
    idempotency_key: str | None = field(default=None, repr=False)
    path: str = ""
    fingerprint: bytes = b""  # of the body

    @property
    def receipt_id(self) -> bytes | None:
        return digest(f"receipt\n{self._identity()}") if self.idempotency_key else None

    def mint(self, kind: str, nonce: bytes, holder: str = "") -> str:
        """A token that can be derived again only from both the nonce and this very request.

        The nonce is kept in the receipt, so without an idempotency key it is not kept at all.
        """
        token = hmac.digest(nonce, f"{kind}\n{holder}\n{self._identity()}".encode(), "sha256")
        return f"{kind}_{b32encode(token[:20]).decode().lower()}"

    def _identity(self) -> str:
        return f"{self.credential or ''}\n{self.path}\n{self.idempotency_key}"
