"""Logs as JSON, a line each, on standard error. Pass `extra={"fields": {...}}` to add to a line."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

from gunicorn.http.errors import ParseException

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
# What the request's own line is to say about who sent it.
caller: ContextVar[dict[str, str | None] | None] = ContextVar("caller", default=None)
CALLER_HASH_DIGITS = 6  # so few that hundreds of IPv4 addresses have each hash
_encode = json.JSONEncoder(separators=(",", ":")).encode
_gunicorn = logging.getLogger("gunicorn.error")
_BEFORE_CALLERS_TEXT = re.compile(
    r"Invalid request from \S*|Error handling request|Ignored premature client disconnection"
)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        traceback = record.exc_info and self.formatException(record.exc_info)
        fields = {**getattr(record, "fields", {}), "traceback": traceback}
        return _line(record.levelname.lower(), record.getMessage(), fields)


_handler = logging.StreamHandler()
_handler.setFormatter(JsonFormatter())


def info(logger: logging.Logger, message: str, fields: Mapping[str, object]) -> None:
    """For the line that every request writes. A log record would add 4% to an action's CPU."""
    if logging.root.handlers == [_handler] and not logger.handlers:
        with suppress(OSError):  # a full disk must not fail requests
            _handler.stream.write(_line("info", message, fields) + "\n")
    else:
        logger.info(message, extra={"fields": fields})


def note_caller(app_id: str | None, player_id: str | None) -> None:
    if (fields := caller.get()) is not None:
        fields["app_id"], fields["player_id"] = app_id, player_id


def note_limit(allowance: str, payer: str) -> None:
    """Which limit refused the request, and whose it was: an id, or an address."""
    if (fields := caller.get()) is not None:
        fields["allowance"] = allowance
        fields["caller"] = hashlib.sha256(payer.encode()).hexdigest()[:CALLER_HASH_DIGITS]


def _line(level: str, message: str, fields: Mapping[str, object]) -> str:
    line = {
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "level": level,
        "message": message,
        "request_id": request_id.get(),
        **fields,
    }
    return _encode({name: value for name, value in line.items() if value is not None})


def configure(level: str) -> None:
    """Leaves the handlers alone if the operator's own configuration has set any."""
    logger = logging.getLogger("ludo")
    logger.setLevel(level.upper())
    _gunicorn.addFilter(_drop_callers_text)
    _gunicorn.addFilter(_explain_timeout)
    if not logger.hasHandlers():
        logging.root.addHandler(_handler)  # so that libraries' warnings are JSON too


def include_gunicorn() -> None:
    """Sends its lines our way, from this process and those forked from it. Call it second."""

    def divert(record: logging.LogRecord) -> bool:
        logging.getLogger("ludo").handle(record)
        return False

    _gunicorn.addFilter(divert)


def _drop_callers_text(record: logging.LogRecord) -> bool:
    """gunicorn quotes a header or URL that it cannot handle, and that may hold a credential."""
    if found := _BEFORE_CALLERS_TEXT.match(record.getMessage()):
        record.msg, record.args = found[0].rstrip(": "), ()
    if record.exc_info and isinstance(record.exc_info[1], ParseException):
        record.exc_info = None
    return True


def _explain_timeout(record: logging.LogRecord) -> bool:
    """gunicorn takes a write that timed out for a fault of its own."""
    timed_out = record.exc_info and isinstance(record.exc_info[1], TimeoutError)
    if timed_out and record.getMessage().startswith("Socket error"):
        record.msg, record.exc_info = "Dropped a client that stopped reading its reply", None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True
