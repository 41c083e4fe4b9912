from ludo.accounts.document import Document


class App(Document, frozen=True):
    id: str  # public
    name: str
    key_hash: bytes | None  # None once revoked
    allows_guests: bool
    created_at: int


class AppNames(Document, frozen=True):
    ids: dict[str, str]
