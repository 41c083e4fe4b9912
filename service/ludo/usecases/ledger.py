"""The path of every change: load, decide, commit, and begin again if someone else was first."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game.commands import Command
from ludo.game.decide import decide
from ludo.game.events import Event
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Refusal
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.errors import NotReplicated, OutcomeUnknown, Unavailable
from ludo.store.games import Loaded
from ludo.store.receipts import Receipt, await_replicas
from ludo.store.staging import Change
from ludo.usecases import limits
from ludo.usecases.access import audience_of
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call
from ludo.usecases.limits import Limit
from ludo.usecases.retries import until_committed
from ludo.views.game import Audience


class Outcome(NamedTuple):
    hosted: HostedGame  # as it stands now
    audience: Audience
    now: int
    events: Sequence[Event] = ()
    after: int = 0  # the seq just before those events
    replayed: bool = False
    nonce: bytes = b""
    color: Color | None = None  # the seat that was given out


class Update(NamedTuple):
    before: HostedGame | None
    after: HostedGame
    events: Sequence[Event] = ()
    nonce: bytes = b""
    color: Color | None = None
    also: "Update | None" = None  # to another game of the same shard
    history: int = 0  # how many of the events are imported


# Given what was loaded: the update to commit, or None to load again. It may run more than once.
Plan = Callable[[Loaded], Update | None]


def transact(call: Call, game_id: str, plan: Plan, limit: Limit | None = None) -> Outcome:
    """The limit is charged once, and not at all for a repeat."""
    backend, receipt_id = call.backend, call.receipt_id

    def attempt() -> Outcome | None:
        nonlocal limit
        loaded = load(backend, game_id, receipt_id)
        if loaded.receipt:
            return _replay(call, loaded.receipt)
        if limit:
            limits.charge(call, limit)
            limit = None
        if (update := plan(loaded)) is None:
            return None
        _, hosted, events, nonce, color, *_ = update
        until = hosted.game.version
        after = until - len(events)
        receipt = Receipt(call.fingerprint, hosted.game.id, after, until, nonce, color)
        try:
            stored = commit(
                backend, update, loaded.now, (receipt_id, receipt) if receipt_id else None
            )
        except NotReplicated:
            raise
        except OutcomeUnknown:
            # Only a receipt can tell whether it landed. Without one, the caller must look.
            with suppress(Unavailable):  # which would tell the caller that nothing has changed
                if receipt_id and (found := load(backend, game_id, receipt_id).receipt):
                    return _replay(call, found)._replace(replayed=False)
            raise
        if stored is None:
            return None
        audience = audience_of(call, stored)
        return Outcome(stored, audience, loaded.now, events, after, False, nonce, color)

    return until_committed(attempt)


def decided(hosted: HostedGame, command: Command, now: int) -> Update:
    game, events = decide(hosted.game, hosted.dice, command, hosted.time(now))
    return Update(hosted, hosted.with_game(game), events)


def commit(
    backend: Backend, update: Update, now: int, receipt: tuple[bytes, Receipt] | None = None
) -> HostedGame | None:
    """The game as it was stored, or None if someone else was first."""
    changes = [
        Change(
            part.after.game.id,
            part.before,
            _stamped(part, now, backend.settings),
            part.events,
            part.history,
        )
        for part in (update, update.also)
        if part
    ]
    return changes[0].after if backend.games.commit(changes, receipt) else None


def load(
    backend: Backend,
    game_id: str,
    receipt_id: bytes | None = None,
    *,
    after: int = 0,
    limit: int = 0,
) -> Loaded:
    return backend.games.load(checked_id(game_id), receipt_id, after=after, limit=limit)


def checked_id(game_id: str) -> str:
    """Nothing else that a caller sends becomes part of a game's key."""
    if not keys.is_id("game", game_id):
        raise _no_such_game()
    return game_id


def existing(loaded: Loaded) -> HostedGame:
    if loaded.hosted is None or loaded.hosted.expires_at <= loaded.now:
        raise _no_such_game()
    return loaded.hosted


def _stamped(update: Update, now: int, settings: Settings) -> HostedGame:
    """Ready to store: with a new revision and a new lease of life."""
    hosted, game = update.after, update.after.game
    unattended = not hosted.seat_token_hashes  # bots alone
    short_lived = game.options.is_test or game.status is Status.WAITING or unattended
    ttl = settings.short_game_ttl_seconds if short_lived else settings.game_ttl_seconds
    return replace(
        hosted,
        revision=secrets.token_hex(8),
        updated_at=now,
        last_event_at=now if update.events else hosted.last_event_at,
        expires_at=now + ttl * 1000,
    )


def _replay(call: Call, receipt: Receipt) -> Outcome:
    call.require_same_body(receipt.fingerprint)
    await_replicas(call.backend.database, keys.shard_of(receipt.game_id))
    after = receipt.after
    loaded = load(
        call.backend, receipt.game_id, call.receipt_id, after=after, limit=receipt.until - after
    )
    if loaded.receipt != receipt:  # these events would be of another history
        raise Unavailable("A failover undid this request while it was being answered again.")
    hosted = existing(loaded)
    audience = audience_of(call, hosted)
    return Outcome(
        hosted, audience, loaded.now, loaded.events, after, True, receipt.nonce, receipt.color
    )


def _no_such_game() -> Refusal:
    detail = "There is no such game. Check its id; it may have expired or been deleted."
    return Refusal(Code.NOT_FOUND, detail)
