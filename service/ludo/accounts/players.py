from typing import NamedTuple

from ludo.accounts.document import Document
from ludo.game.seats import Seat


class Identity(NamedTuple):
    """What a seat can be known by. An app's guest may come to have both."""

    player_id: str | None
    external_id: str | None

    def holds(self, seat: Seat) -> bool:
        """Only within one app do external ids mean anything."""
        if self.player_id is not None and seat.player_id == self.player_id:
            return True
        return self.external_id is not None and seat.external_id == self.external_id


class Person(NamedTuple):
    """Someone who is to have a seat."""

    identity: Identity = Identity(None, None)
    name: str | None = None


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

    @property
    def person(self) -> Person:
        return Person(self.identity, self.name)
