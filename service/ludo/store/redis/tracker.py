"""Which keys of a server have changed, by the tracking that Redis offers to client-side caches."""

from typing import Any

from ludo.store.errors import Unavailable
from ludo.store.redis.session import Session


class Tracker:
    def __init__(self, session: Session, prefix: str) -> None:
        """The session can be used for nothing else afterwards."""
        self._session = session
        self._changed: set[bytes] = set()
        own_id = session.ask("CLIENT", "ID")
        session.ask("CLIENT", "TRACKING", "ON", "REDIRECT", own_id, "BCAST", "PREFIX", prefix)
        session.ask("SUBSCRIBE", "__redis__:invalidate")

    def collect(self) -> None:
        """Call it often, since Redis drops a subscriber whose messages pile up."""
        while self._session.has_message():
            self._note(self._session.next_message())

    def take(self) -> set[bytes]:
        """Every key that has changed between the last call and this one."""
        # Redis sends these messages at the end of a turn of its loop, so the reply to the first
        # ping can overtake those of its own turn.
        for _ in range(2):
            message = self._session.ask("PING")
            while message[0] != b"pong":
                self._note(message)
                message = self._session.next_message()
        changed, self._changed = self._changed, set()
        return changed

    def _note(self, message: list[Any]) -> None:
        if (keys := message[2]) is None:
            raise Unavailable("Redis was emptied, by a flush or by becoming a replica.")
        self._changed.update(keys)
