"""The program that `png.py` runs.

It reads an SVG and its font files as a line of JSON, and writes the PNG after its length.
"""

import json
import signal
import sys

from resvg_py import svg_to_bytes

IDLE_SECONDS = 60
LONGEST_RENDER_SECONDS = 20


def main() -> None:
    # An alarm that nothing handles ends the process, even in the middle of native code.
    signal.alarm(IDLE_SECONDS)
    for line in sys.stdin.buffer:
        signal.alarm(LONGEST_RENDER_SECONDS)
        svg, font_files = json.loads(line)
        png = svg_to_bytes(svg, skip_system_fonts=True, font_files=font_files)
        sys.stdout.buffer.write(len(png).to_bytes(4) + png)
        sys.stdout.buffer.flush()
        signal.alarm(IDLE_SECONDS)


if __name__ == "__main__":
    main()
