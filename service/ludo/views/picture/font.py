"""Which characters the bundled font has, and how wide they are, read from its TrueType tables."""

from bisect import bisect
from functools import cache
from pathlib import Path
from struct import iter_unpack, unpack_from
from typing import NamedTuple

FILE = Path(__file__).with_name("fonts") / "DejaVuSans-Bold.ttf"
FAMILIES = "'DejaVu Sans',Arial,sans-serif"
FULL_UNICODE_MAP = (3, 10)


class Metrics(NamedTuple):
    runs: list[tuple[int, ...]]  # the first and last character, and the first's glyph
    advances: bytes  # four bytes a glyph; the last serves all later glyphs
    em: int


def advance(character: str) -> float | None:
    """In ems, or None if the font lacks the character."""
    runs, advances, em = _metrics()
    code = ord(character)
    first, last, glyph = runs[bisect(runs, code, key=lambda run: run[0]) - 1]
    if not first <= code <= last:
        return None
    units: int = unpack_from(">H", advances, min(4 * (glyph + code - first), len(advances) - 4))[0]
    return units / em


@cache
def _metrics() -> Metrics:
    font = FILE.read_bytes()

    def records(layout: str, start: int, count: int, size: int) -> list[tuple[int, ...]]:
        return list(iter_unpack(layout, font[start : start + count * size]))

    def short(at: int) -> int:
        return int.from_bytes(font[at : at + 2])

    tables = {name.to_bytes(4): at for name, _, at, _ in records(">4I", 12, short(4), 16)}
    cmap, hmtx = tables[b"cmap"], tables[b"hmtx"]
    maps = {(p, e): cmap + at for p, e, at in records(">HHI", cmap + 4, short(cmap + 2), 8)}
    start = maps[FULL_UNICODE_MAP]
    return Metrics(
        runs=records(">3I", start + 16, unpack_from(">I", font, start + 12)[0], 12),
        advances=font[hmtx : hmtx + 4 * short(tables[b"hhea"] + 34)],
        em=short(tables[b"head"] + 18),
    )
