from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import field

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
    is_banned: bool = False


class Player(Document, frozen=True):
    id: str
    created_at: int
    app_id: str | None = None
    name: str | None = None
    external_id: str | None = None
    token_hashes: tuple[bytes, ...] = ()
    # An external id gives the id of an alias, which points to its player. Those who were made by
    # release 1.0.0 have that id themselves.
    same_as: str | None = None
    profile: dict[str, str] = field(default_factory=dict)
    banned: bool = False
    seen_at: int = 0  # roughly when a guest's token was last used
    tokens_since: int = 0  # just after their latest sign-out
    revocations: int = 0  # their app's, when its key last vouched for them

    @property
    def identity(self) -> Identity:
        return Identity(self.id, self.external_id)

    @property
    def person(self) -> Person:
        return Person(self.identity, self.name, self.banned)

    def outlives(self, revocations: int) -> bool:
        """Whether their tokens are still good. A guest's are, as they have no other way in."""
        return self.external_id is None or self.revocations >= revocations


class Change(StrEnum):
    BAN = auto()
    UNBAN = auto()
    LINK = auto()
    DELETION = auto()


class FollowUp(Document, frozen=True):
    """A change to a player that has yet to reach all their games, which are on other shards."""

    change: Change
    at: int
    app_id: str | None
    identity: Identity
    has_begun: bool = False
