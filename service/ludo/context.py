from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from ludo.errors import Code, RateLimited, Refusal
from ludo.store.listeners import Listener, Source
from ludo.store.request import Payer, Request
from ludo.store.services import Services

if TYPE_CHECKING:
    from ludo.players.model import Player

GAME_TOKEN = "A seat or host token is only for the routes of its own game."
# Anyone can make guests, so those at one address also share an allowance, of so many callers'.
GUESTS_AT_AN_ADDRESS = 5


@dataclass(frozen=True, slots=True)
class Context(Request):
    """A request, with who is asking. A seat or host token is nobody: only its game knows it."""

    address: str = ""
    app_id: str | None = None  # the key's, or the player's
    player: "Player | None" = None
    revocations: int = 0  # for a key: its app's, when the key was checked
    is_service: bool = False
    trusts_cache: bool = True  # of apps and players, which may be five seconds old

    @classmethod
    def of_service(cls, services: Services, app_id: str | None = None) -> Self:
        """For what the service does by itself, such as a timer's work, for an app if one is named.

        It may act in any game, and no rate limit applies to it.
        """
        return cls(services, app_id=app_id, is_service=True)

    @property
    def has_account(self) -> bool:
        return self.app_id is not None or self.player is not None

    @property
    def is_app(self) -> bool:
        return self.app_id is not None and self.player is None

    def payers(self, as_crowd: bool = False) -> list[Payer]:
        """A seat or host token counts as its address, since one create gives out several.

        `as_crowd` is for what many people ask from one address before they have any credential.
        They spend the larger allowance of the address's guests, as they could by making some.
        """
        guests = Payer(f"guests {self.address}", GUESTS_AT_AN_ADDRESS)
        if self.is_service:
            return []
        if self.player:
            return [Payer(self.player.id), *([] if self.player.external_id else [guests])]
        if self.app_id:
            return [Payer(self.app_id, self.services.settings.app_limit_factor)]
        return [guests if as_crowd else Payer(self.address)]

    def listen(self, source: Source) -> Listener:
        """One caller may hold only so many of a worker's streams and long polls."""
        listeners, settings = self.services.listeners, self.services.settings
        caller, share = self.payers()[0] if self.is_app else Payer(self.address)
        most = settings.max_streams_per_caller * share
        if settings.rate_limits and listeners.held_by[caller] >= most:
            cause = f"You hold {most} streams and long polls already. Close some."
            raise RateLimited(cause, 5, "max_streams_per_caller", caller)
        return listeners.listen(source, caller)

    def require_account_or_none(self) -> None:
        """For what concerns no one game, where a seat or host token means nothing."""
        if self.credential is not None and not self.has_account:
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
        raise Refusal(Code.FORBIDDEN if self.has_account else Code.UNAUTHORIZED, "Send an app key.")
