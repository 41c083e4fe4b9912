"""Who plays and who builds: apps, their players and their webhooks."""

from typing import NamedTuple

from msgspec import Struct

from ludo.game.seats import Seat


class Document(Struct, frozen=True, omit_defaults=True, kw_only=True):
    revision: str = ""  # as a game's


class App(Document, frozen=True):
    id: str  # public
    name: str
    key_hash: bytes | None  # None once revoked
    allows_guests: bool
    created_at: int


class AppNames(Document, frozen=True):
    ids: dict[str, str]


class Identity(NamedTuple):
    """What a seat can be known by. An app's guest may come to have both."""

    player_id: str | None
    external_id: str | None

    def holds(self, seat: Seat) -> bool:
        """Only within one app do external ids mean anything."""
        if self.player_id is not None and seat.player_id == self.player_id:
            return True
        return self.external_id is not None and seat.external_id == self.external_id


class Player(Document, frozen=True):
    id: str
    created_at: int
    app_id: str | None = None
    name: str | None = None
    external_id: str | None = None
    token_hashes: tuple[bytes, ...] = ()
    # An external id gives a player's id. If a guest got that external id, this points to the guest.
    same_as: str | None = None

    @property
    def identity(self) -> Identity:
        return Identity(self.id, self.external_id)


class Webhook(Struct, frozen=True, omit_defaults=True):
    id: str
    url: str
    secret: bytes  # whole, since deliveries are signed with it
    created_at: int
    event_types: tuple[str, ...] | None = None
    disabled: bool = False

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


class Webhooks(Document, frozen=True):
    """An app's."""

    items: tuple[Webhook, ...] = ()

    def find(self, webhook_id: str) -> Webhook | None:
        return next((webhook for webhook in self.items if webhook.id == webhook_id), None)


class Attempt(Struct, frozen=True, omit_defaults=True):
    """One try at delivering an event."""

    message_id: str
    at: int
    game_id: str
    seq: int
    event_type: str
    number: int
    status: int | None = None
    error: str | None = None

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300
