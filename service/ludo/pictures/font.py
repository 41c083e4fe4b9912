"""Font files: which characters each has, and how wide it sets them."""

from functools import cache
from pathlib import Path

import regex
import uharfbuzz as harfbuzz

FOLDER = Path(__file__).with_name("fonts")
MAIN_FILE = FOLDER / "DejaVuSans-Bold.ttf"
FAMILIES = "'DejaVu Sans',Arial,sans-serif"
ARABIC = regex.compile(r"\p{Script_Extensions=Arabic}")


class Font:
    def __init__(self, file: Path) -> None:
        face, names = harfbuzz.Face(harfbuzz.Blob.from_file_path(file)), harfbuzz.OTNameIdPredefined
        self.file = file
        self.family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY)
        self._shaper = harfbuzz.Font(face)

    def has(self, character: str) -> bool:
        return bool(self._shaper.get_nominal_glyph(ord(character)))

    def width(self, words: str) -> float:
        """In ems, once shaped: a conjunct or a joined word is far narrower than its letters."""
        buffer = harfbuzz.Buffer()
        buffer.add_str(words)
        buffer.guess_segment_properties()
        harfbuzz.shape(self._shaper, buffer)
        advance = sum(glyph.x_advance for glyph in buffer.glyph_positions)
        return float(advance / self._shaper.face.upem)


class Fonts:
    """The bundled fonts, and then the operator's."""

    def __init__(self, more_files: tuple[Path, ...]) -> None:
        self.main = Font(MAIN_FILE)
        self.others = [Font(file) for file in (*sorted(FOLDER.glob("Noto*.ttf")), *more_files)]

    def first_with(self, character: str) -> Font | None:
        # The main font has only part of the Arabic script, and letters of two fonts do not join.
        fonts = self.others if ARABIC.match(character) else (self.main, *self.others)
        return next((font for font in fonts if font.has(character)), None)


@cache
def load_fonts(more_files: tuple[Path, ...] = ()) -> Fonts:
    return Fonts(more_files)
