import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ludo.child_process import ChildProcess


def render(svg: str, font_files: Sequence[Path]) -> bytes:
    with renderer().turn() as ask:
        return ask(json.dumps([svg, font_files], default=str).encode())


@cache
def renderer() -> ChildProcess:
    when_busy = "Too many PNGs are being drawn. Try again shortly, or ask for the SVG."
    return ChildProcess("ludo.pictures.renderer", when_busy)
