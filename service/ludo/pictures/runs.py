"""Splits text into runs, each in one font, and measures it by them."""

from functools import lru_cache
from itertools import groupby

import regex

from ludo.pictures.font import Font, Fonts

# A character, and whatever must be in the same font to attach to it.
WITH_MARKS = regex.compile(r".[\p{Mark}\p{Join_Control}]*", regex.DOTALL)
TAKES_ROOM = regex.compile(r"[^\p{Mn}\p{Me}\p{Cf}]")
UNKNOWN_WIDTH = 1.15  # ems, for what the viewer's fonts must draw: about an emoji's


def runs(words: str, fonts: Fonts) -> list[tuple[Font | None, str]]:
    """A run has no font if none has its characters."""
    grouped = groupby(WITH_MARKS.findall(words), lambda marked: fonts.first_with(marked[0]))
    return [(font, "".join(run)) for font, run in grouped]


@lru_cache(1024)
def width(words: str, fonts: Fonts) -> float:
    """In ems."""
    return sum(
        font.width(run) if font else UNKNOWN_WIDTH * len(TAKES_ROOM.findall(run))
        for font, run in runs(words, fonts)
    )
