"""Right-to-left text: keeps it from disturbing a line, and says where a line's parts stand."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from ludo.pictures.font import Font, Fonts
from ludo.pictures.runs import WITH_MARKS, runs

ISOLATED = re.compile("\N{FIRST STRONG ISOLATE}(.*?)\N{POP DIRECTIONAL ISOLATE}")
# By bidirectional class. The classes that are left out follow their neighbours.
IS_LEFTWARD = {"R": True, "AL": True, "L": False, "EN": False, "AN": False}


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the words around it."""
    is_mixed = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_mixed else name


def runs_from_the_left(line: str, fonts: Fonts) -> Iterator[tuple[Font | None, str, bool]]:
    """Each with whether it reads leftward.

    This is Unicode's bidirectional algorithm, without its rules for numbers and pairs of brackets.
    """
    for phrase in ISOLATED.split(line):
        classes = map(unicodedata.bidirectional, phrase)
        is_leftward = next((kind != "L" for kind in classes if kind in ("L", "R", "AL")), False)
        for stretch, leftward in _stretches(phrase, is_leftward)[:: -1 if is_leftward else 1]:
            for font, run in runs(stretch, fonts)[:: -1 if leftward else 1]:
                yield font, run, leftward


def _stretches(phrase: str, is_leftward: bool) -> list[tuple[str, bool]]:
    """Each of one direction. What lies between two directions takes the phrase's."""
    characters = WITH_MARKS.findall(phrase)
    own = [IS_LEFTWARD.get(unicodedata.bidirectional(marked[0])) for marked in characters]

    def nearest(directions: list[bool | None]) -> bool:
        return next((known for known in directions if known is not None), is_leftward)

    def resolved(index: int) -> bool:
        before, after = nearest(own[index::-1]), nearest(own[index:])
        return before if before == after else is_leftward

    grouped = groupby(range(len(characters)), resolved)
    return [("".join(characters[i] for i in indexes), leftward) for leftward, indexes in grouped]
