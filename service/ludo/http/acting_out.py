"""Acts out the faults that a test has asked for, of one game or of a whole test service."""

import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from time import sleep

from flask import Response, request

from ludo.errors import Code, RateLimited, Refusal
from ludo.game.faults import Fault
from ludo.http import problems
from ludo.store.errors import OutcomeUnknown

SLOW_SECONDS = 3
REFUSED = "A test asked for this fault, and nothing has changed."


def refuse(fault: Fault) -> Response:
    """For a fault that `refuses`."""
    request.environ["ludo.fault"] = fault
    if fault is Fault.RATE_LIMITED:
        return problems.respond(RateLimited(REFUSED, 1, "test_fault", ""))
    return problems.respond(Refusal(Code.UNAVAILABLE, f"{REFUSED} Try again shortly."))


def spoil(fault: Fault, reply: Response) -> Response:
    """For any other fault, once the request has had its effect."""
    request.environ["ludo.fault"] = fault
    if fault is Fault.SLOW:
        sleep(SLOW_SECONDS)
    elif connection := request.environ.get("gunicorn.socket"):
        _cut(connection)
    else:
        return problems.respond(OutcomeUnknown("This server has no connection to close."))
    return reply


def drop(reply: Response) -> Response:
    """Cuts a stream after its first message. A reply that is no stream is left whole."""

    def first_only(frames: Iterable[bytes], connection: socket.socket) -> Iterator[bytes]:
        yield from islice(frames, 1)
        _cut(connection)

    if reply.is_streamed:
        reply.response = first_only(reply.iter_encoded(), request.environ["gunicorn.socket"])
    return reply


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):  # the client may have gone by itself
        connection.shutdown(socket.SHUT_RDWR)
