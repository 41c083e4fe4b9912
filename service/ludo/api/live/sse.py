"""Server-sent events on the wire."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing

from flask import Response

from ludo.api.kit.peer import Peer
from ludo.api.kit.replies import STREAM_HEADERS, come_back_later, no_content
from ludo.game.refusals import RateLimited
from ludo.store.errors import Unavailable
from ludo.usecases import ledger, limits
from ludo.usecases.call import Call
from ludo.usecases.live import streams
from ludo.usecases.live.streams import Message

HEARTBEAT = b":\n\n"


def stream_reply(call: Call, game_id: str, cursor: int | None) -> Response:
    try:
        return _open(call, ledger.checked_id(game_id), cursor)
    except (Unavailable, RateLimited):
        return _reply([come_back_later()])


def frame(message: Message) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (message.mark.cursor, message.data)


def _open(call: Call, game_id: str, cursor: int | None) -> Response:
    backend = call.backend
    with ExitStack() as held:
        listener = held.enter_context(closing(limits.listen(call, game_id)))
        first = streams.read(backend, listener.room, cursor)
        mark = first.mark
        if cursor == mark.cursor and not first.has_events and mark.closes_at <= time.monotonic():
            return no_content()  # the only way to tell EventSource that nothing more will come
        peer = held.enter_context(closing(Peer(on_gone=listener.hang_up)))
        response = _reply(_frames(peer, first, streams.follow(backend, listener, mark)))
        held.pop_all()  # not kept: it is a kilobyte, and a worker holds thousands of streams
        response.call_on_close(peer.close)
        response.call_on_close(listener.close)
        return response


def _frames(peer: Peer, message: Message | None, rest: Iterator[Message | None]) -> Iterator[bytes]:
    while True:
        with peer.dropped_if_stalled():
            yield frame(message) if message else HEARTBEAT
        try:
            message = next(rest)
        except StopIteration:
            return


def _reply(frames: Iterable[bytes]) -> Response:
    return Response(frames, headers=STREAM_HEADERS)
