"""Makes any name fit to draw: on one line, within its room, and without disturbing other text."""

import unicodedata
from functools import lru_cache

from ludo.pictures import font

JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
NOT_IN_XML = "\ufffe\uffff"
MOST_MARKS = 3  # on one letter; more would climb over the board
UNKNOWN_WIDTH = 1.15  # ems, for what the viewer's fonts must draw: about an emoji's


def tidy(name: str) -> str:
    """Without control characters, changes of direction or towers of accents."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", name):
        kind = unicodedata.category(character)
        is_control = kind in ("Cc", "Cf", "Cs") or character in NOT_IN_XML
        if is_control and not character.isspace() and character not in JOINERS:
            continue
        marks = marks + 1 if _takes_no_room(character) else 0
        if marks <= MOST_MARKS:
            kept.append(character)
    tidied = " ".join("".join(kept).split())
    return "" if all(c == " " or _takes_no_room(c) for c in tidied) else tidied


def in_bundled_font(name: str) -> str:
    """Missing symbols are dropped and missing letters marked. Empty if most letters are missing."""
    letters = [character for character in name if character.isalpha()]
    if 2 * sum(font.advance(letter) is None for letter in letters) > len(letters):
        return ""
    return tidy("".join(c if font.advance(c) is not None else "?" * c.isalpha() for c in name))


def width(words: str) -> float:
    """In ems."""
    return sum(map(_width, words))


def shortened(words: str, ems: float) -> str:
    if width(words) <= ems:
        return words
    room = ems - _width("…")
    for end, character in enumerate(words):
        if (room := room - _width(character)) < 0:
            return words[:end].rstrip() + "…"
    return "…"


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the words around it."""
    is_mixed = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if is_mixed else name


@lru_cache(1024)
def _width(character: str) -> float:
    if (known := font.advance(character)) is not None:
        return known
    return 0 if _takes_no_room(character) else UNKNOWN_WIDTH


def _takes_no_room(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")
