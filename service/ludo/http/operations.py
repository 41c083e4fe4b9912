"""What every operation has in the spec: an id, its security and its problems."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from ludo.engine.color import Color
from ludo.errors import Code, Conflict, Invalid, Reason, Refusal
from ludo.http.problems import CONTENT_TYPE, HEADERS, KINDS, problem_json
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Choice, Many, Text, Whole
from ludo.schemas.json import Json


class Auth(NamedTuple):
    who: str
    required: bool


class FieldErrorSchema(ReplySchema):
    pointer = Text("A JSON pointer into the body, or the name of a parameter.", required=True)
    detail = Text(required=True)


class ProblemSchema(ReplySchema):
    """An error, as in RFC 9457. A refused request changes nothing."""

    type = Text(required=True)
    title = Text(required=True)
    status = Whole(required=True)
    code = Choice("What to branch on.", Code, required=True)
    reason = Choice("Finer than `code`, for a few refusals.", Reason)
    detail = Text("What went wrong and what to do next, for people.", required=True)
    version = Whole("With a 409: the game's version.")
    errors = Many("With `invalid_request`: each thing that is wrong.", FieldErrorSchema)


def header(description: str) -> Json:
    return {"description": description, "schema": {"type": "string"}}


def path_parameter(name: str, example: str, schema: Json | None = None) -> Json:
    return {"name": name, "in": "path", "schema": schema or {"type": "string"}, "example": example}


IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": (
        "Makes a retry safe: for 24 hours, a repeat has no second effect and gets the same events "
        "and tokens. With no credential it must be a random UUID, kept secret."
    ),
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
IF_NONE_MATCH = {"name": "If-None-Match", **header("An earlier reply's `ETag`, to get a 304.")}
REPLAYED = header("`true` when this answers a repeat of an earlier request.")
# A test service can give the last two to any operation.
EVERYWHERE = (Code.MALFORMED_REQUEST, Code.INTERNAL_ERROR, Code.RATE_LIMITED, Code.UNAVAILABLE)
PROBLEM_HEADERS = {
    "WWW-Authenticate": header(
        '`Bearer realm="ludo"`, and `error="invalid_token"` if one was sent.'
    ),
    "Retry-After": header("The seconds to wait before trying again."),
}


def operation_id(view_name: str) -> str:
    first, *rest = view_name.split("_")
    return first + "".join(word.title() for word in rest)


def complete(operation: Json, notes: Json, *, method: str, **_: Any) -> Json:
    operation["operationId"] = operation_id(notes["name"])
    codes = {*EVERYWHERE, *notes.get("problems", ())}

    operation["security"] = []
    if auth := notes.get("auth"):
        operation["security"] = [{"bearer": []}] if auth.required else [{}, {"bearer": []}]
        text = notes["docstring"].get("description", "")
        notes["docstring"]["description"] = f"{text}\n\n**Credential.** {auth.who}".lstrip()
        codes |= {Code.UNAUTHORIZED, Code.FORBIDDEN}
    for parameter in notes.get("headers", ()):
        operation.setdefault("parameters", []).append({**parameter, "in": "header"})
    if "arguments" in notes:
        codes.add(Code.INVALID_REQUEST)
    if method in ("post", "put", "patch"):
        codes.add(Code.TOO_LARGE)
    if method in ("post", "patch") and auth:
        codes.add(Code.IDEMPOTENCY_KEY_REUSED)
        operation.setdefault("parameters", []).append("IdempotencyKey")
        for status in notes["success_status_codes"]:
            headers = operation["responses"][status].setdefault("headers", {})
            headers["Idempotent-Replayed"] = REPLAYED

    in_order = (code for code in KINDS if code in codes)
    for status, group in groupby(in_order, lambda code: KINDS[code].status):
        operation["responses"][status] = _problem_response(status, group)
    in_order_of_status = sorted(operation["responses"].items(), key=lambda reply: int(reply[0]))
    operation["responses"] = dict(in_order_of_status)
    return operation


def _problem_response(status: int, group: Iterable[Code]) -> Json:
    codes = list(group)
    response: Json = {
        "description": " ".join(f"`{code}`: {KINDS[code].title}." for code in codes),
        "x-codes": [str(code) for code in codes],
        "content": {CONTENT_TYPE: {"schema": ProblemSchema, "example": _example(codes[0])}},
    }
    if status in HEADERS:
        response["headers"] = {name: PROBLEM_HEADERS[name] for name in HEADERS[status]}
    return response


def _example(code: Code) -> Json:
    status, title = KINDS[code]
    if code is Code.INVALID_REQUEST:
        return problem_json(Invalid("#/color", f"Must be one of: {', '.join(Color)}."))
    detail = f"{title}."
    return problem_json(Conflict(code, detail, 41) if status == 409 else Refusal(code, detail))
