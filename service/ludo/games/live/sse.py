"""Server-sent events on the wire."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing

from flask import Response

from ludo.context import Context
from ludo.errors import RateLimited
from ludo.games.live.streams import Emote, GameStreams, Message
from ludo.games.storage import reading
from ludo.http.connection import ClientConnection
from ludo.http.replies import STREAM_HEADERS, come_back_later, no_content
from ludo.store import limits
from ludo.store.errors import Unavailable
from ludo.store.limits import Limit

HEARTBEAT = b":\n\n"


def stream_reply(context: Context, game_id: str, cursor: int | None, emotes: bool) -> Response:
    try:
        return _open(context, game_id, cursor, emotes)
    except (Unavailable, RateLimited):
        return _reply([come_back_later()])


def frame(message: Message | Emote) -> bytes:
    if isinstance(message, Emote):
        return b"event: emote\ndata: %s\n\n" % message.data
    return b"id: %d\ndata: %s\n\n" % (message.position.cursor, message.data)


def _open(context: Context, game_id: str, cursor: int | None, emotes: bool) -> Response:
    streams = GameStreams(context.services)
    with ExitStack() as held:
        listener = held.enter_context(closing(context.listen(reading.source(game_id))))
        if emotes:
            listener.ask_for_asides()
        first = streams.read(listener, cursor)
        position = first.position
        if (
            cursor == position.cursor
            and not first.has_events
            and position.closes_at <= time.monotonic()
        ):
            return no_content()  # the only way to tell EventSource that nothing more will come
        connection = held.enter_context(closing(ClientConnection(on_gone=listener.hang_up)))
        response = _reply(_frames(context, connection, first, streams.follow(listener, position)))
        held.pop_all()  # not kept: it is a kilobyte, and a worker holds thousands of streams
        response.call_on_close(connection.close)
        response.call_on_close(listener.close)
        return response


def _frames(
    context: Context,
    connection: ClientConnection,
    message: Message | Emote | None,
    rest: Iterator[Message | Emote | None],
) -> Iterator[bytes]:
    while True:
        with connection.dropped_if_stalled():
            yield frame(message) if message else HEARTBEAT
        try:
            if isinstance(message, Message) and message.position.has_more:
                limits.charge(context, Limit.COSTLY)  # for each further page of a backlog
            message = next(rest)
        except StopIteration:
            return
        except (Unavailable, RateLimited):
            yield come_back_later()
            return


def _reply(frames: Iterable[bytes]) -> Response:
    return Response(frames, headers=STREAM_HEADERS)
