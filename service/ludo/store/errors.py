class Unavailable(Exception):
    """The store cannot serve this now. The message is for the operator, and holds no secret."""


class OutcomeUnknown(Unavailable):
    """A command went out and no reply came back, so it may or may not have taken effect."""


class NotReplicated(OutcomeUnknown):
    """The primary has the write, but a failover could still lose it."""


class NewerFormat(Unavailable):
    """A newer release wrote this. It is left exactly as it is, for a worker that can read it."""


class OlderFormat(Unavailable):
    def __init__(self) -> None:
        super().__init__("Redis holds the data of an older release. Run `ludo migrate`.")


class NoRoom(Unavailable):
    """Redis is full, or so nearly that what is left is kept for the games in play."""


class Unreadable(Exception):
    """Stored data that does not decode."""
