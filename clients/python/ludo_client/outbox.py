"""Requests that outlive the process.

Each is stored with its key and its token before it is sent, so that it has one effect however often
it is sent. A key means nothing under another token.
"""

import asyncio
import time
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from ludo_client.errors import LudoError
from ludo_client.http import Http, Request
from ludo_client.storage import Store

KEY_LIFETIME_SECONDS = 24 * 3600  # after which the service would take a repeat as new


@dataclass
class Outgoing:
    path: str
    body: dict[str, Any]
    token: str | None
    owner: str | None = None
    """The player who was signed in."""
    game_id: str | None = None
    """The requests of one game are sent in order."""
    notes: dict[str, Any] = field(default_factory=dict)
    """For whoever keeps the reply."""
    key: str = field(default_factory=lambda: str(uuid.uuid4()))
    asked_at: float = field(default_factory=time.time)
    lifetime: float = KEY_LIFETIME_SECONDS

    def repeats(self, other: "Outgoing") -> bool:
        """A fresh token of the same player makes no new request."""
        return (self.owner, self.path, self.body) == (other.owner, other.path, other.body)


class Outbox:
    def __init__(self, http: Http, store: Store, keep: Callable[[Outgoing, Any], None]) -> None:
        """`keep` gets each reply before its request leaves the storage."""
        self._http = http
        self._store = store
        self._keep = keep
        self._sending: dict[str, tuple[Outgoing, asyncio.Task[Any]]] = {}

    async def send(self, request: Outgoing, is_repeatable: bool = False) -> Any:
        """If the same request is pending or stored, this is a repeat of it.

        With `is_repeatable`, only a stored one counts.
        """
        twins = [task for other, task in self._sending.values() if request.repeats(other)]
        if twins and not is_repeatable:
            return await asyncio.shield(twins[0])
        request = next(filter(request.repeats, self._orphans()), request)
        self._store.write(f"request.{request.key}", asdict(request))
        # It goes on if its caller is cancelled, since its reply can hold the only copy of a token.
        return await asyncio.shield(self._enqueue(request))

    async def resend(self, is_wanted: Callable[[Outgoing], bool]) -> None:
        """Sends what earlier processes left. It raises only if an outcome is still unknown."""
        for task in [self._enqueue(request) for request in self._orphans() if is_wanted(request)]:
            try:
                await asyncio.shield(task)
            except LudoError as error:
                if error.is_uncertain:
                    raise

    async def close(self) -> None:
        """What is unanswered stays in the storage."""
        tasks = [task for _, task in self._sending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _orphans(self) -> list[Outgoing]:
        orphans = []
        for request in (Outgoing(**stored) for stored in self._store.read_all("request.")):
            if time.time() > request.asked_at + request.lifetime:
                self._store.remove(f"request.{request.key}")
            elif request.key not in self._sending:
                orphans.append(request)
        return sorted(orphans, key=lambda request: request.asked_at)

    def _enqueue(self, request: Outgoing) -> asyncio.Task[Any]:
        ahead = [
            task
            for other, task in self._sending.values()
            if request.game_id and other.game_id == request.game_id
        ]
        task = asyncio.create_task(self._deliver(request, ahead))
        self._sending[request.key] = request, task
        task.add_done_callback(lambda _: self._sending.pop(request.key))
        # Its caller may have gone, and asyncio would log an error that nobody has looked at.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        return task

    async def _deliver(self, request: Outgoing, ahead: list[asyncio.Task[Any]]) -> Any:
        if ahead:
            await asyncio.wait(ahead)
        post = Request("POST", request.path, request.body, request.token, request.key)
        try:
            reply = await self._http.send(post, give_up_at=request.asked_at + request.lifetime)
        except LudoError as error:
            if not error.is_uncertain:
                self._store.remove(f"request.{request.key}")
            raise
        self._keep(request, reply)
        self._store.remove(f"request.{request.key}")
        return reply
