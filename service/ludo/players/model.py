from typing import Any, NamedTuple, Self

from msgspec import Struct, field

from ludo.players.conduct import NO_CONDUCT, Conduct
from ludo.store.documents import Document

TOKEN_PREFIX = "ptok_"  # then comes the rest of the player's id, so a token needs no index
NO_BAN: dict[str, Any] = {"banned": False, "ban_reason": None, "banned_until": None}


class Totals(Struct, frozen=True, array_like=True):
    games_played: int = 0
    games_won: int = 0
    games_tied: int = 0
    captures: int = 0
    no_shows: int = 0
    dice: tuple[int, ...] = (0,) * 6  # how often each face was rolled

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.games_played + other.games_played,
            self.games_won + other.games_won,
            self.games_tied + other.games_tied,
            self.captures + other.captures,
            self.no_shows + other.no_shows,
            tuple(a + b for a, b in zip(self.dice, other.dice, strict=True)),
        )

    def __neg__(self) -> Self:
        return type(self)(
            -self.games_played,
            -self.games_won,
            -self.games_tied,
            -self.captures,
            -self.no_shows,
            tuple(-count for count in self.dice),
        )


NO_TOTALS = Totals()


class LatestSearch(NamedTuple):
    at: int
    game_id: str


class Player(Document, frozen=True):
    id: str
    created_at: int
    app_id: str | None = None
    name: str | None = None
    external_id: str | None = None
    profile: dict[str, str] = field(default_factory=dict)
    banned: bool = False
    ban_reason: str | None = None
    banned_until: int | None = None
    # Made only because an external id was seated, so a guest may yet be linked to that id.
    is_placeholder: bool = False

    token_hashes: tuple[bytes, ...] = ()
    tokens_since: int = 0  # just after their latest sign-out
    revocations: int = 0  # their app's, when its key last vouched for them
    seen_at: int = 0  # roughly when a guest's token was last used

    totals: Totals = NO_TOTALS
    ladders: tuple[str, ...] = ()
    conduct: Conduct = NO_CONDUCT
    seat_name: str | None = None  # in their latest game, to show opponents if they have no name
    search: LatestSearch | None = None  # in one of their app's queues

    # With either of these, the document is only a marker for jobs and ids that are still about.
    deleted_at: int | None = None
    merged_into: str | None = None  # the guest who took a placeholder's place

    @property
    def is_marker(self) -> bool:
        return bool(self.deleted_at or self.merged_into)

    @property
    def is_guest(self) -> bool:
        return self.external_id is None and not (self.is_placeholder or self.is_marker)

    @property
    def ban(self) -> dict[str, Any]:
        """Its fields, which come and go together."""
        return {name: getattr(self, name) for name in NO_BAN}

    def marker(self, **end: Any) -> "Player":
        """It holds nothing personal, and only enough to take them off their ladders."""
        return Player(self.id, self.created_at, self.app_id, ladders=self.ladders, **end)

    def outlives(self, revocations: int) -> bool:
        """Whether their tokens are still good. A guest's are, as they have no other way in."""
        return self.external_id is None or self.revocations >= revocations


class ExternalId(Document, frozen=True):
    """Says which player an app's own id stands for."""

    player_id: str
    placeholder_id: str | None = None  # whom it stood for before that player was linked to it
