"""The faults that the next calls of each operation are to meet."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from ludo.context import Context
from ludo.errors import Invalid
from ludo.game.faults import MAX_PENDING_FAULTS
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database
from ludo.test_service.once import commit_once

DROP = "drop"  # the one fault that a test game does not have


def add(
    context: Context, is_stream: Mapping[str, bool], operation: str, faults: Sequence[str]
) -> tuple[list[str], bool]:
    """`is_stream` has every operation. Returns what is pending, and whether this is a repeat."""
    context.require_app()
    if operation not in is_stream:
        guesses = "".join(f" Did you mean {n}?" for n in get_close_matches(operation, is_stream, 1))
        raise Invalid(
            "#/operation", f"No operation in /openapi.json has this operationId.{guesses}"
        )
    if DROP in faults and not is_stream[operation]:
        detail = f"Only a stream can drop, and {operation} is not one. Use lose_reply."
        raise Invalid(f"#/faults/{faults.index(DROP)}", detail)
    database, key = context.services.database, _key(operation)

    def stage(commit: Commit) -> None:
        commit.expect(pending := database.call("LLEN", key), "LLEN", key)
        if (count := pending + len(faults)) > MAX_PENDING_FAULTS:
            detail = f"That makes {count} faults pending; the most is {MAX_PENDING_FAULTS}."
            raise Invalid("#/faults", f"{detail} Call {operation} first.")
        if faults:
            commit.write("RPUSH", key, *map(str, faults))

    is_repeat = commit_once(context, stage)
    return [fault.decode() for fault in database.call("LRANGE", key, 0, -1)], is_repeat


def take(database: Database, operation: str) -> str | None:
    """Of calls that race, each takes a different one."""
    key = _key(operation)
    while fault := database.call("LINDEX", key, 0):
        (commit := Commit(allow_oom=True)).expect(fault, "LINDEX", key, 0)
        commit.write("LTRIM", key, 1, -1)
        if commit.send(database):
            return str(fault.decode())
    return None


def _key(operation: str) -> str:
    return keys.shared(0, f"test:faults:{operation}")
