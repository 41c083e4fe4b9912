from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import field

from ludo.apps.queues import Queue
from ludo.store.documents import Document

KEY_PREFIX = "key_"  # then comes the rest of the app's id, so a key needs no index

DEFAULT_EMOTES = (
    "👍",
    "👏",
    "😀",
    "😂",
    "😮",
    "😢",
    "🙏",
    "🎲",
    "Good luck",
    "Well played",
    "Thanks",
)


class Right(StrEnum):
    """What an app may forbid to its players."""

    CREATE = auto()
    TEST = auto()
    METADATA = auto()
    ABORT = auto()
    DELETE = auto()
    MATCHMAKE = auto()
    RENAME = auto()


DEFAULT_RIGHTS = (Right.CREATE, Right.MATCHMAKE, Right.RENAME)
STRICT_RIGHTS = (Right.CREATE, Right.RENAME)


class App(Document, frozen=True):
    id: str  # public
    name: str
    key_hash: bytes | None  # None once revoked
    allows_guests: bool
    created_at: int
    emotes: Sequence[str] = DEFAULT_EMOTES
    players_may: Sequence[Right] = DEFAULT_RIGHTS
    public_players: bool = False
    queues: dict[str, Queue] = field(default_factory=dict)
    # Until its first ban or sign-out, no seat token needs a look at its player.
    checks_seats: bool = False
    revocations: int = 0  # each ends the tokens that its members had
    # By hash, until when each replaced key still works.
    old_keys: dict[bytes, int] = field(default_factory=dict)
    closed_at: int | None = None  # when its deletion began

    @property
    def status(self) -> str:
        return "deleting" if self.closed_at else "active" if self.key_hash else "revoked"


class AppNames(Document, frozen=True):
    ids: dict[str, str]
