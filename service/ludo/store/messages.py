"""A commit says what has happened by storing a message, and knows nobody who cares.

It becomes a job for each handler, with the message in the job's name. A handler runs at least once,
so it must be safe to repeat. It is known by its package and function, so those are stored format.
"""

import logging
import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from ludo.store import codec
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable, Unreadable
from ludo.store.queues import TIMER_LEASE_MS, Job
from ludo.store.replication import await_replicas
from ludo.store.services import Services

log = logging.getLogger(__name__)


class Message(Struct, frozen=True, omit_defaults=True):
    pass


M = TypeVar("M", bound=Message)
Handle = Callable[[Services, M], int | None]  # it returns when to run again, if at all


class Handler(NamedTuple):
    kind: type[Message]
    handle: Handle[Any]
    when: Callable[[Any], object]
    after_ms: int
    at_once: bool


_handlers: dict[str, Handler] = {}


def on(
    kind: type[M],
    *,
    when: Callable[[M], object] = lambda _: True,
    after_ms: int = 0,
    at_once: bool = False,
) -> Callable[[Handle[M]], Handle[M]]:
    """Subscribes a function in a subject's `handlers.py`.

    With `at_once`, the sender tries it before answering, so that its caller sees the effect.
    """

    def subscribe(handle: Handle[M]) -> Handle[M]:
        subject = handle.__module__.split(".")[-2]
        _handlers[f"{subject}.{handle.__name__}"] = Handler(kind, handle, when, after_ms, at_once)
        return handle

    return subscribe


@cache
def handlers() -> dict[str, Handler]:
    for folder in sorted(files("ludo").iterdir(), key=lambda folder: folder.name):
        if folder.joinpath("handlers.py").is_file():
            import_module(f"ludo.{folder.name}.handlers")
    return _handlers


def stage(services: Services, commit: Commit, shard: int, message: Message, now: int) -> list[Job]:
    """Returns the jobs to try as soon as the commit is made."""
    urgent = []
    for name, handler in handlers().items():
        if handler.kind is type(message) and handler.when(message):
            payload = b64encode(codec.encode(message)).decode()
            job = Job(shard, f"{name} {secrets.token_hex(4)} {payload}")
            if handler.at_once:  # so it begins as leased to the sender
                services.queues.timers.add(commit, job, now + TIMER_LEASE_MS)
                urgent.append(job)
            else:
                services.queues.timers.add(commit, job, now + handler.after_ms, now)
    return urgent


def try_now(services: Services, jobs: Iterable[Job]) -> None:
    """A job that fails stays queued, and must not fail the request whose commit has been made."""
    for job in jobs:
        try:
            _run(services, job)
        except Unavailable as error:
            log.warning("%s is put off: %s", job, error)
        except Exception:
            log.exception("%s failed", job)


def attend(services: Services, job: Job) -> None:
    """Nothing may follow from a commit that a failover could still undo."""
    await_replicas(services.database, job.shard)
    if services.queues.timers.holds(job):
        _run(services, job)


def message_in(job: Job) -> Message:
    if (handler := handlers().get(str(job))) is None:
        raise Unreadable("This release has no such handler.")
    return codec.decode(handler.kind, b64decode(job.name.rpartition(" ")[2]))


def _run(services: Services, job: Job) -> None:
    message = message_in(job)
    again_at, commit = handlers()[str(job)].handle(services, message), Commit(allow_oom=True)
    if again_at is None:
        services.queues.timers.remove(commit, job)
    else:
        services.queues.timers.add(commit, job, again_at, now=again_at)
    commit.send(services.database)
