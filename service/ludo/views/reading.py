"""JSON as people and their tools save it."""

import itertools
import json
import json.scanner
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

from ludo.pacing import Pacer
from ludo.views.json import Json

LONG = 16 * 1024
MAX_VALUES = 300_000


class NotJson(Exception):
    """The message completes a sentence that begins with what was read: "The body ..."."""


def read_json(data: bytes) -> object:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Blank is `{}`."""
    try:
        text = data.decode(json.detect_encoding(data))
        decoder = _decoder if len(text) < LONG else _PacedDecoder()
        return decoder.decode(text) if text.strip() else {}
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise NotJson("is cut off in the middle of a character.") from None
        encoding = error.encoding.upper()
        raise NotJson(f"is not valid {encoding} at byte {error.start}. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise NotJson(_syntax_fault(error)) from None
    except RecursionError:
        raise NotJson("is nested too deeply to read.") from None
    except ValueError:
        raise NotJson("has a number that is too long to read.") from None


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    cut_in_word = any(word.startswith(rest) for word in ("true", "false", "null", "-"))
    if error.msg.startswith("Unterminated string") or (error.pos and cut_in_word):
        return f"is cut off: the JSON stops unfinished at line {error.lineno}."
    fault = error.msg.removesuffix(" at")
    return f"is not JSON: {fault} at line {error.lineno}, column {error.colno}."


def _object(pairs: list[tuple[str, object]]) -> Json:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise NotJson(f"has the field {name[:64]!a} twice in one object. Keep one.")
    return fields


def _constant(name: str) -> NoReturn:
    raise NotJson(f"is not JSON: it has no {name}.")


_decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)


class _PacedDecoder(json.JSONDecoder):
    """The standard library's parser in Python, since its C parser cannot be made to pause."""

    scan_once: Callable[[str, int], Any]

    def __init__(self) -> None:
        super().__init__(object_pairs_hook=_object, parse_constant=_constant)
        pacer, count = Pacer(), itertools.count()
        read_array, read_object = self.parse_array, self.parse_object  # type: ignore[has-type]

        def read_value(text: str, at: int) -> Any:
            if next(count) > MAX_VALUES:
                raise NotJson(f"has over {MAX_VALUES} values, which is more than any game.")
            pacer.make_way()
            return self.scan_once(text, at)

        self.parse_array = lambda start, _, *rest: read_array(start, read_value, *rest)
        self.parse_object = lambda start, strict, _, *rest: read_object(
            start, strict, read_value, *rest
        )
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]
