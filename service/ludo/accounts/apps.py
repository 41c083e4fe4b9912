from collections.abc import Sequence

from ludo.accounts.document import Document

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


class App(Document, frozen=True):
    id: str  # public
    name: str
    key_hash: bytes | None  # None once revoked
    allows_guests: bool
    created_at: int
    emotes: Sequence[str] = DEFAULT_EMOTES


class AppNames(Document, frozen=True):
    ids: dict[str, str]
