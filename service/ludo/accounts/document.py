from msgspec import Struct


class Document(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A value that is stored whole, and changed in a transaction as a game is."""

    revision: str = ""  # random, and new with every write
