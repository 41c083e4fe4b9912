"""Lists of games, a page at a time."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ludo.game.hosted import HostedGame
from ludo.game.refusals import Invalid
from ludo.store import keys, placement
from ludo.store.indexes import read_index
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call

MEMBER = re.compile(rf"[0-9]+:{keys.GAME_ID.pattern}")


class Page(NamedTuple):
    games: list[HostedGame]
    now: int
    next_cursor: str | None


def lobby(call: Call, limit: int, cursor: str | None = None) -> Page:
    return _page(call.backend, [keys.LOBBY], limit, cursor)


def _page(backend: Backend, indexes: Sequence[str], limit: int, cursor: str | None) -> Page:
    members = read_index(backend.database, indexes, cursor and _member_in(cursor), limit + 1)
    shown = members[:limit]
    now, games = backend.games.load_many([member.partition(":")[2] for member in shown])
    # A game may have expired, or have moved on since the index was read.
    current = [
        hosted
        for hosted in games
        if hosted.expires_at > now
        and any(name in indexes for name, _ in placement.index_entries(hosted))
    ]
    next_cursor = (
        urlsafe_b64encode(shown[-1].encode()).decode().rstrip("=") if members[limit:] else None
    )
    return Page(current, now, next_cursor)


def _member_in(cursor: str) -> str:
    with suppress(ValueError):
        if MEMBER.fullmatch(member := urlsafe_b64decode(cursor + "==").decode()):
            return member
    raise Invalid("#/cursor", "Must be the next_cursor of an earlier page, exactly as it came.")
