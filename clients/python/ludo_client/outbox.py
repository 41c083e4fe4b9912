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

from ludo_client.errors import LudoError, UnreachableError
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
        if "guest" in self.notes:  # whatever their name
            return bool(self.notes["guest"] == other.notes.get("guest"))
        return (self.owner, self.path, self.body) == (other.owner, other.path, other.body)


def _is_worth_keeping(error: LudoError) -> bool:
    """Under a token that has ended, no repeat can tell what became of a request."""
    return error.is_uncertain and error.status != 401


async def _reply_to(task: asyncio.Task[Any]) -> Any:
    """The task goes on if its caller is cancelled, since a reply can have a token's only copy."""
    await asyncio.wait([task])
    if task.cancelled():
        error = UnreachableError("The client was closed before the reply came.")
        error.is_uncertain = True
        raise error
    return task.result()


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
            return await _reply_to(twins[0])
        if earlier := next(filter(request.repeats, self._orphans()), None):
            return await _reply_to(self._enqueue(earlier, may_be_repeat=True))
        self._store.write(f"request.{request.key}", asdict(request))
        return await _reply_to(self._enqueue(request, may_be_repeat=False))

    async def resend(self, is_wanted: Callable[[Outgoing], bool]) -> None:
        """Sends what earlier processes left. It raises only if an outcome is still unknown."""
        wanted = filter(is_wanted, self._orphans())
        for task in [self._enqueue(request, may_be_repeat=True) for request in wanted]:
            try:
                await _reply_to(task)
            except LudoError as error:
                if _is_worth_keeping(error):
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

    def _enqueue(self, request: Outgoing, may_be_repeat: bool) -> asyncio.Task[Any]:
        ahead = [
            task
            for other, task in self._sending.values()
            if request.game_id and other.game_id == request.game_id
        ]
        task = asyncio.create_task(self._deliver(request, may_be_repeat, ahead))
        self._sending[request.key] = request, task
        task.add_done_callback(lambda _: self._sending.pop(request.key))
        # Its caller may have gone, and asyncio would log an error that nobody has looked at.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        return task

    async def _deliver(
        self, request: Outgoing, may_be_repeat: bool, ahead: list[asyncio.Task[Any]]
    ) -> Any:
        if ahead:
            await asyncio.wait(ahead)
        post = Request("POST", request.path, request.body, request.token, request.key)
        post.may_be_repeat = may_be_repeat
        try:
            reply = await self._http.send(post, give_up_at=request.asked_at + request.lifetime)
        except LudoError as error:
            if not _is_worth_keeping(error):
                self._store.remove(f"request.{request.key}")
            raise
        self._keep(request, reply)
        self._store.remove(f"request.{request.key}")
        return reply
