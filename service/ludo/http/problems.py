"""Every error, as RFC 9457 problem details."""

import logging
from typing import NamedTuple

from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from ludo.errors import Code, Conflict, Invalid, RateLimited, Refusal
from ludo.http.replies import encode, json_reply
from ludo.schemas.json import Json
from ludo.store.errors import NoRoom, OlderFormat, OutcomeUnknown, Unavailable
from ludo.store.listeners import AtCapacity
from ludo.telemetry import logs

log = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"


class Kind(NamedTuple):
    status: int
    title: str


KINDS = {
    Code.MALFORMED_REQUEST: Kind(400, "The request cannot be read"),
    Code.UNAUTHORIZED: Kind(401, "No known credential"),
    Code.FORBIDDEN: Kind(403, "This credential may not do that"),
    Code.NOT_FOUND: Kind(404, "Not found"),
    Code.METHOD_NOT_ALLOWED: Kind(405, "Method not allowed"),
    Code.VERSION_CONFLICT: Kind(409, "The game has moved on"),
    Code.GAME_NOT_ACTIVE: Kind(409, "The game is not in play"),
    Code.NOT_YOUR_TURN: Kind(409, "Another seat is to play"),
    Code.ROLL_EXPECTED: Kind(409, "A roll comes first"),
    Code.MOVE_EXPECTED: Kind(409, "A move comes first"),
    Code.ILLEGAL_MOVE: Kind(409, "That piece cannot move"),
    Code.DICE_EXHAUSTED: Kind(409, "The scripted dice have run out"),
    Code.GAME_FULL: Kind(409, "No seat is open"),
    Code.COLOR_TAKEN: Kind(409, "That seat is taken"),
    Code.TOO_FEW_SEATS: Kind(409, "Too few players to start"),
    Code.GAME_NOT_WAITING: Kind(409, "The game has started or ended"),
    Code.GAME_NOT_OVER: Kind(409, "The game is not over"),
    Code.GAME_DAMAGED: Kind(409, "The game's log has been lost"),
    Code.NO_REVIEW: Kind(409, "These rules have no review"),
    Code.CURSOR_EXPIRED: Kind(410, "The cursor is too old"),
    Code.TOO_LARGE: Kind(413, "The body is too large"),
    Code.INVALID_REQUEST: Kind(422, "The request is not valid"),
    Code.IDEMPOTENCY_KEY_REUSED: Kind(422, "The idempotency key was used for another request"),
    Code.RATE_LIMITED: Kind(429, "Too many requests"),
    Code.INTERNAL_ERROR: Kind(500, "A fault in the service"),
    Code.UNAVAILABLE: Kind(503, "The service cannot do this right now"),
}

HEADERS = {
    401: {"WWW-Authenticate": 'Bearer realm="ludo"'},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def problem_json(refusal: Refusal) -> Json:
    status, title = KINDS[refusal.code]
    problem: Json = {
        "type": f"urn:ludo:problem:{refusal.code}",
        "title": title,
        "status": status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if refusal.reason:
        problem["reason"] = refusal.reason
    if isinstance(refusal, Conflict):
        problem["version"] = refusal.version
    if isinstance(refusal, Invalid):
        problem["errors"] = [flaw._asdict() for flaw in refusal.flaws]
    return problem


def respond(error: Exception) -> Response:
    problem = problem_json(_as_refusal(error))
    response = json_reply(problem, problem["status"], HEADERS.get(problem["status"]), CONTENT_TYPE)
    request.environ["ludo.problem"] = problem["code"]
    if (
        problem["status"] == 401
        and request.authorization
        and request.authorization.type == "bearer"
    ):
        response.headers["WWW-Authenticate"] += ', error="invalid_token"'
    if isinstance(error, RateLimited):
        response.headers["Retry-After"] = str(error.retry_after)
        logs.note_limit(error.allowance, error.payer)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def unparsed_reply(too_long: bool) -> bytes:
    """A whole HTTP reply, for a request that never reached Flask."""
    detail = (
        "The URL or the headers are too long. Send less." if too_long else "This is not valid HTTP."
    )
    body = encode(problem_json(Refusal(Code.MALFORMED_REQUEST, detail)))
    head = (
        "HTTP/1.1 400 Bad Request\r\nConnection: close\r\nAccess-Control-Allow-Origin: *\r\n"
        f"Content-Type: {CONTENT_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case NotFound():
            return Refusal(Code.NOT_FOUND, f"There is nothing at this path. {_path_advice()}")
        case MethodNotAllowed():
            return Refusal(Code.METHOD_NOT_ALLOWED, "Use one of the methods in the Allow header.")
        case HTTPException(code=int(status)) if status < 500:
            return Refusal(Code.MALFORMED_REQUEST, f"{error.name}. Mend the request and resend it.")
        case Unavailable():
            log.warning("%s: %s", request.endpoint, error)
            return Refusal(Code.UNAVAILABLE, _advice(error))
    log.error("%s failed", request.endpoint, exc_info=error)
    return Refusal(
        Code.INTERNAL_ERROR, "The fault has been logged. Try again, or tell the operator."
    )


def _path_advice() -> str:
    if "//" in request.path:
        return "It has two slashes in a row: an id may be missing, or the base URL ends in one."
    if request.path.endswith("/"):
        return "It ends in a slash: leave that out, or add the id that should follow."
    if request.path.startswith("/v1/test/"):
        return "Only `ludo serve --ephemeral` and `ludo.testing` have /v1/test/clock and /faults."
    return "/docs lists the routes."


def _advice(error: Unavailable) -> str:
    if isinstance(error, AtCapacity):
        return "Too many requests are waiting here already. Try again shortly, or without wait."
    if isinstance(error, OlderFormat):
        return "The service has been upgraded, and its operator has yet to run `ludo migrate`."
    if isinstance(error, NoRoom):
        return (
            "The service has no room for this just now, and nothing has changed. Try again later."
        )
    if isinstance(error, OutcomeUnknown):
        return (
            "The store did not answer, so an action may or may not have taken effect. "
            "Retry with the same Idempotency-Key, or fetch the game to see."
        )
    return "The store cannot serve this just now, and nothing has changed. Try again shortly."
