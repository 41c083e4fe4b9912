"""JSON as people and their tools save it."""

import json
from collections import Counter
from typing import NoReturn


class NotJson(Exception):
    """The message completes a sentence that begins with what was read: "The body ..."."""


def read_json(data: bytes) -> object:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Blank is `{}`."""
    try:
        return json.loads(data, object_pairs_hook=_object, parse_constant=_constant)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise NotJson("is cut off in the middle of a character.") from None
        encoding = error.encoding.upper()
        raise NotJson(f"is not valid {encoding} at byte {error.start}. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            return {}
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


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise NotJson(f"has the field {name[:64]!a} twice in one object. Keep one.")
    return fields


def _constant(name: str) -> NoReturn:
    raise NotJson(f"is not JSON: it has no {name}.")
