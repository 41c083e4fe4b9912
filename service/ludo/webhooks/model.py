from msgspec import Struct

from ludo.store.documents import Document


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
    game_id: str | None
    seq: int | None
    event_type: str
    number: int
    status: int | None = None
    error: str | None = None

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300
