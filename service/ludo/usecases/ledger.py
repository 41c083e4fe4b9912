"""The path of every change: load, decide, commit, and begin again if someone else was first."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ludo.game.commands import Command
from ludo.game.decide import decide
from ludo.game.events import Event
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Refusal
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.errors import OutcomeUnknown, Unavailable
from ludo.store.games import Change, Loaded
from ludo.store.receipts import Receipt
from ludo.usecases.access import audience_of, authenticate
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call
from ludo.views.game import Audience

T = TypeVar("T")

# Each lost race means that another request won, so only a flood gets this far.
MAX_ATTEMPTS = 32


class Outcome(NamedTuple):
    hosted: HostedGame  # as it stands now
    audience: Audience
    events: Sequence[Event] = ()
    after: int = 0  # the seq just before those events
    replayed: bool = False
    nonce: bytes = b""


class Update(NamedTuple):
    hosted: HostedGame
    events: Sequence[Event] = ()
    nonce: bytes = b""


# Given what was loaded, the update to commit. It may run more than once.
Plan = Callable[[Loaded], Update]


def transact(call: Call, game_id: str, plan: Plan) -> Outcome:
    backend, receipt_id = call.backend, call.receipt_id

    def attempt() -> Outcome | None:
        loaded = load(backend, game_id, receipt_id)
        if loaded.receipt:
            return _replay(call, loaded.receipt)
        hosted, events, nonce = plan(loaded)
        hosted = stamped(hosted, loaded.now, backend.settings)
        until = hosted.game.version
        after = until - len(events)
        receipt = Receipt(call.fingerprint, game_id, after, until, nonce)
        change = Change(game_id, loaded.hosted, hosted, events)
        try:
            if not backend.games.commit([change], (receipt_id, receipt) if receipt_id else None):
                return None
        except OutcomeUnknown:
            # Only a receipt can tell whether it landed. Without one, the caller must look.
            if not receipt_id or not (found := load(backend, game_id, receipt_id).receipt):
                raise
            return _replay(call, found)._replace(replayed=False)
        return Outcome(hosted, audience_of(call, hosted), events, after, nonce=nonce)

    return until_committed(attempt)


def until_committed(attempt: Callable[[], T | None]) -> T:
    """`attempt` returns None when it loses a race."""
    for _ in range(MAX_ATTEMPTS):
        if result := attempt():
            return result
    raise Unavailable(f"A request lost {MAX_ATTEMPTS} races in a row.")


def act(
    call: Call,
    game_id: str,
    expected_version: int | None,
    command_for: Callable[[HostedGame, Audience], Command],
) -> Outcome:
    """Has the rules decide a command. `command_for` checks that the caller may give it."""

    def plan(loaded: Loaded) -> Update:
        hosted = existing(loaded)
        command = command_for(hosted, authenticate(call, hosted))
        require_version(hosted, expected_version)
        game, events = decide(hosted.game, hosted.dice, command, loaded.now)
        return Update(replace(hosted, game=game), events)

    return transact(call, game_id, plan)


def load(
    backend: Backend,
    game_id: str,
    receipt_id: bytes | None = None,
    *,
    after: int = 0,
    limit: int = 0,
) -> Loaded:
    if not keys.is_game_id(game_id):
        raise _no_such_game()
    return backend.games.load(game_id, receipt_id, after=after, limit=limit)


def existing(loaded: Loaded) -> HostedGame:
    if loaded.hosted is None:
        raise _no_such_game()
    return loaded.hosted


def require_version(hosted: HostedGame, expected: int | None) -> None:
    game = hosted.game
    if expected not in (None, game.version):
        detail = (
            f"The game is at version {game.version}, not {expected}. Fetch it and choose again."
        )
        raise game.conflict(Code.VERSION_CONFLICT, detail)


def stamped(hosted: HostedGame, now: int, settings: Settings) -> HostedGame:
    """Ready to store: with a new revision and a new lease of life."""
    game = hosted.game
    short_lived = game.options.is_test or game.status is Status.WAITING
    ttl = settings.short_game_ttl_seconds if short_lived else settings.game_ttl_seconds
    return replace(hosted, revision=secrets.token_hex(8), expires_at=now + ttl * 1000)


def _replay(call: Call, receipt: Receipt) -> Outcome:
    if receipt.fingerprint != call.fingerprint:
        detail = "This Idempotency-Key was used with another body. Use a new key for a new request."
        raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, detail)
    count = receipt.until - receipt.after
    loaded = load(call.backend, receipt.game_id, after=receipt.after, limit=count)
    hosted = existing(loaded)
    audience = audience_of(call, hosted)
    return Outcome(hosted, audience, loaded.events, receipt.after, True, receipt.nonce)


def _no_such_game() -> Refusal:
    detail = "There is no such game. Check its id; it may have expired or been deleted."
    return Refusal(Code.NOT_FOUND, detail)
