"""Which characters the bundled font has, and how wide they are."""

from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont

FILE = Path(__file__).with_name("fonts") / "DejaVuSans-Bold.ttf"
FAMILIES = "'DejaVu Sans',Arial,sans-serif"


def advance(character: str) -> float | None:
    """In ems, or None if the font lacks the character."""
    return _advances().get(ord(character))


@cache
def _advances() -> dict[int, float]:
    with TTFont(FILE) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
