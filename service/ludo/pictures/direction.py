"""Right-to-left text: keeps it from disturbing a line, and says where a line's parts stand."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from bidi import get_display

from ludo.pictures.font import Font, Fonts
from ludo.pictures.runs import WITH_MARKS, runs

OPEN, CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
# Unicode's tag characters take the direction of what they follow, and affect nothing.
TO_TAGS = {ord(plain): 0xE0000 + ord(plain) for plain in "0123456789<>"}
FROM_TAGS = {chr(tag): chr(plain) for plain, tag in TO_TAGS.items()}


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the words around it."""
    is_mixed = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"{OPEN}{name}{CLOSE}" if is_mixed else name


def runs_from_the_left(line: str, fonts: Fonts) -> Iterator[tuple[Font | None, str, bool]]:
    """Each in reading order, with whether it reads leftward."""
    for leftward, stretch in groupby(characters_from_the_left(line), itemgetter(1)):
        step = -1 if leftward else 1
        words = "".join([marked for marked, _ in stretch][::step])
        for font, run in runs(words, fonts)[::step]:
            yield font, run, leftward


def characters_from_the_left(line: str) -> Iterator[tuple[str, bool]]:
    """Each with its marks, and whether it reads leftward.

    The library gives only the reordered text. So each character is labelled with its index, and
    `<12>` comes back as `>21<` where the text reads leftward.
    """
    characters = WITH_MARKS.findall(line)
    labelled = "".join(c[0] + f"<{i}>".translate(TO_TAGS) for i, c in enumerate(characters))
    # Without the mark, the last label would count as trailing space and leave its character.
    shown = get_display(labelled + "\N{LEFT-TO-RIGHT MARK}", base_dir="L")
    for label in re.findall(r"[<>]\d+[<>]", "".join(FROM_TAGS.get(c, "") for c in shown)):
        leftward = label[0] == ">"
        marked = characters[int(label[-2:0:-1] if leftward else label[1:-1])]
        if marked not in (OPEN, CLOSE):
            yield marked, leftward
