from ludo.players.model import Player
from ludo.store.messages import Message


class PlayerChanged(Message, frozen=True):
    """By a ban or its end, a link, a merge or a deletion.

    Handlers go by the player as they then stand, so the order of two changes does not matter.
    """

    player_id: str
    at: int


class PlayerBlocked(Message, frozen=True):
    player_id: str
    blocked_id: str


class PlaceholderTaken(Message, frozen=True):
    placeholder_id: str
    guest_id: str


class PlaceholderMerged(Message, frozen=True):
    """With all that it had, since its marker keeps none of that."""

    placeholder: Player
    guest_id: str


class ExternalIdFreed(Message, frozen=True):
    app_id: str | None
    external_id: str
    player_id: str  # who has been deleted
