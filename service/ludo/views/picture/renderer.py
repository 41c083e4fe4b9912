"""The program that `png.py` runs. It reads an SVG a line, and writes each PNG after its length.

There are two bindings of resvg. `resvg` is over twice as fast, but has no wheels past Python 3.14,
while those of `resvg-py` serve every version. pyproject.toml installs one of them.
"""

import signal
import sys
from collections.abc import Callable
from importlib.util import find_spec

IDLE_SECONDS = 60
LONGEST_RENDER_SECONDS = 20
UNTRANSFORMED = (1, 0, 0, 0, 1, 0)

Render = Callable[[str], bytes]


def by_resvg(font_file: str) -> Render:
    from resvg import render, usvg

    options = usvg.Options.default()
    options.load_font_file(font_file)
    return lambda svg: bytes(render(usvg.Tree.from_str(svg, options), UNTRANSFORMED))


def by_resvg_py(font_file: str) -> Render:
    from resvg_py import svg_to_bytes

    return lambda svg: svg_to_bytes(svg, skip_system_fonts=True, font_files=[font_file])


def main(font_file: str) -> None:
    render = (by_resvg if find_spec("resvg") else by_resvg_py)(font_file)
    # An alarm that nothing handles ends the process, even in the middle of native code.
    signal.alarm(IDLE_SECONDS)
    for line in sys.stdin.buffer:
        signal.alarm(LONGEST_RENDER_SECONDS)
        png = render(line.decode())
        sys.stdout.buffer.write(len(png).to_bytes(4) + png)
        sys.stdout.buffer.flush()
        signal.alarm(IDLE_SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:])
