"""The program that `png.py` runs. An order is an SVG and its font files, as JSON."""

import json

from resvg_py import svg_to_bytes

from ludo.child_process import serve


def answer(order: bytes) -> bytes:
    svg, font_files = json.loads(order)
    return svg_to_bytes(svg, skip_system_fonts=True, font_files=font_files)


if __name__ == "__main__":
    serve(answer, longest_seconds=20)
