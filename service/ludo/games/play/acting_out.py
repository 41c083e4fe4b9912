"""Acts out the faults that a test game's host has asked for."""

import socket
from contextlib import suppress
from time import sleep

from flask import Response, request

from ludo.errors import Code, RateLimited, Refusal
from ludo.game.faults import Fault
from ludo.games.play.faults import FaultMet
from ludo.games.replies import action_reply
from ludo.http import problems
from ludo.store.errors import OutcomeUnknown

SLOW_SECONDS = 3
REFUSED = "This test game's host asked for this fault, and nothing has changed."


def act_out(met: FaultMet) -> Response:
    request.environ["ludo.fault"] = met.fault
    match met.fault:
        case Fault.UNAVAILABLE:
            return problems.respond(Refusal(Code.UNAVAILABLE, f"{REFUSED} Try again shortly."))
        case Fault.RATE_LIMITED:
            return problems.respond(RateLimited(REFUSED, retry_after=1))
        case Fault.SLOW:
            sleep(SLOW_SECONDS)
        case Fault.LOSE_REPLY if "gunicorn.socket" not in request.environ:
            return problems.respond(OutcomeUnknown("This server has no connection to close."))
        case Fault.LOSE_REPLY:
            with suppress(OSError):  # the client may have gone by itself
                request.environ["gunicorn.socket"].shutdown(socket.SHUT_RDWR)
    return action_reply(met.result)
