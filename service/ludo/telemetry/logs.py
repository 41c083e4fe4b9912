"""Logs as JSON, a line each, on standard error. Pass `extra={"fields": {...}}` to add to a line."""

import json
import logging
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_gunicorn = logging.getLogger("gunicorn.error")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        traceback = record.exc_info and self.formatException(record.exc_info)
        fields = {**getattr(record, "fields", {}), "traceback": traceback}
        line = _line(record.created, record.levelname.lower(), record.getMessage(), fields)
        return json.dumps(line, separators=(",", ":"))


_handler = logging.StreamHandler()
_handler.setFormatter(JsonFormatter())


def info(logger: logging.Logger, message: str, fields: Mapping[str, object]) -> None:
    """For the line that every request writes: a log record would cost more than the line itself.

    The fields must be the service's own ASCII, since this encoder escapes nothing beyond that.
    """
    if logging.root.handlers == [_handler] and not logger.handlers:
        with suppress(OSError):  # a full disk must not fail requests
            os.write(2, msgspec.json.encode(_line(time.time(), "info", message, fields)) + b"\n")
    else:
        logger.info(message, extra={"fields": fields})


def _line(seconds: float, level: str, message: str, fields: Mapping[str, object]) -> object:
    line = {
        "time": f"{_to_the_second(int(seconds))}.{int(seconds % 1 * 1000):03}+00:00",
        "level": level,
        "message": message,
        "request_id": request_id.get(),
        **fields,
    }
    return {name: value for name, value in line.items() if value is not None}


@lru_cache(maxsize=1)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


def configure(level: str) -> None:
    """Leaves the handlers alone if the operator's own configuration has set any."""
    logger = logging.getLogger("ludo")
    logger.setLevel(level.upper())
    _gunicorn.addFilter(_drop_callers_text)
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
    if found := re.match(r"""Invalid request [^'"]*|Error handling request""", record.getMessage()):
        record.msg, record.args = found[0].rstrip(": "), ()
    return True
