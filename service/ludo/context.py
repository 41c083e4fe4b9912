import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass, field

from ludo.accounts.credentials import Account, digest
from ludo.errors import Code, Refusal
from ludo.games.model import Grant
from ludo.players.model import Player
from ludo.store.services import Services

GAME_TOKEN = "A seat or host token is only for the routes of its own game."


@dataclass(frozen=True, slots=True)
class Context:
    """Who is asking, and how to know their request if it comes again."""

    services: Services
    address: str = ""
    credential: str | None = field(default=None, repr=False)
    account: Account | None = None  # a seat or host token has none: only its game knows it
    idempotency_key: str | None = field(default=None, repr=False)
    path: str = ""
    fingerprint: bytes = b""  # of the body
    is_service: bool = False
    trusts_cache: bool = True  # of apps and players, which may be five seconds old

    @classmethod
    def of_service(cls, services: Services, app_id: str | None = None) -> "Context":
        """For what the service does by itself, such as a timer's work, for an app if one is named.

        It may act in any game, and no rate limit applies to it.
        """
        return cls(services, account=Account(app_id) if app_id else None, is_service=True)

    @property
    def app_id(self) -> str | None:
        return self.account.app_id if self.account else None

    @property
    def player(self) -> Player | None:
        return self.account.player if self.account else None

    @property
    def is_app(self) -> bool:
        return self.account is not None and self.account.player is None

    @property
    def receipt_id(self) -> bytes | None:
        return digest(f"receipt\n{self._identity()}") if self.idempotency_key else None

    def mint(self, prefix: str, nonce: bytes, holder: str = "") -> str:
        """A token that can be derived again only from both the nonce and this very request.

        The nonce is kept in the receipt, so without an idempotency key it is not kept at all.
        """
        token = hmac.digest(nonce, f"{prefix}\n{holder}\n{self._identity()}".encode(), "sha256")
        return f"{prefix}_{b32encode(token[:20]).decode().lower()}"

    def grant(self, now: int) -> Grant:
        """For the seat and host tokens that this request is given.

        A player's date from their own token, so that one which races a sign-out cannot outlive it.
        """
        if self.account is None:
            return Grant()
        return (
            Grant(self.player.tokens_since) if self.player else Grant(now, self.account.revocations)
        )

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

    def require_account_or_none(self) -> None:
        """For what concerns no one game, where a seat or host token means nothing."""
        if self.credential is not None and self.account is None:
            is_a_games = self.credential.startswith(("seat_", "host_"))
            cause = GAME_TOKEN if is_a_games else "That credential is not known here."
            raise Refusal(Code.UNAUTHORIZED, f"{cause} Send an app key, a player token or none.")

    def require_admission(self, app_id: str | None) -> None:
        """`app_id` is the app behind the caller, if there is one."""
        if app_id is None and self.services.settings.require_app and not self.is_service:
            detail = (
                "This service is only for its apps. Send an app key, or a token of an app's player."
            )
            raise Refusal(Code.FORBIDDEN if self.credential else Code.UNAUTHORIZED, detail)

    def admit(self) -> None:
        """For what anyone may do, unless the operator has closed the service."""
        self.require_account_or_none()
        self.require_admission(self.app_id)

    def require_app(self) -> str:
        if self.is_app and self.app_id:
            return self.app_id
        raise Refusal(Code.FORBIDDEN if self.account else Code.UNAUTHORIZED, "Send an app key.")

    def _identity(self) -> str:
        return f"{self.credential or ''}\n{self.path}\n{self.idempotency_key}"
