"""A line of text that may hold a name.

For a PNG, each run is placed as a text of its own. resvg would shape a whole line as its first
script, which takes conjuncts apart, and with a `tspan` for each font it can crash.
"""

from html import escape
from pathlib import Path

from ludo.pictures.direction import runs_from_the_left
from ludo.pictures.font import Fonts
from ludo.pictures.runs import runs, width
from ludo.pictures.scene import Scene
from ludo.pictures.svg import tag, text


def typeset(
    scene: Scene, words: str, x: float, y: float, size: float, fill: str, *, centred: bool = False
) -> str:
    """`centred` says which `text-anchor` it inherits."""
    fonts, parts = scene.png_fonts, []
    if fonts is None or is_in_main_font(words, fonts):
        return text(words, x, y, size, fill)
    left = x - size * width(words, fonts) / 2 if centred else x
    for font, run, leftward in runs_from_the_left(words, fonts):
        # Between the marks, a space or a bracket at either end keeps to the run's direction.
        directed = f"\N{RIGHT-TO-LEFT MARK}{run}\N{RIGHT-TO-LEFT MARK}" if leftward else run
        family = escape(f'"{(font or fonts.main).family}"')
        parts.append(
            text(directed, left, y, size, fill, font_family=family, **{"xml:space": "preserve"})
        )
        left += size * width(run, fonts)
    return tag("g", *parts, text_anchor="start")


def is_in_main_font(words: str, fonts: Fonts) -> bool:
    return all(font is fonts.main for font, _ in runs(words, fonts))


def font_files(scene: Scene) -> list[Path]:
    """Only those that its names need, so that no picture pays for the others."""
    used = {font for name in scene.names.values() for font, _ in runs(name, scene.fonts)}
    return [scene.fonts.main.file, *(font.file for font in scene.fonts.others if font in used)]
