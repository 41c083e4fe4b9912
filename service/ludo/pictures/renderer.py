"""The program that `png.py` runs. It reads an SVG a line, and writes each PNG after its length."""

import signal
import sys

from resvg_py import svg_to_bytes

IDLE_SECONDS = 60
LONGEST_RENDER_SECONDS = 20


def main(font_file: str) -> None:
    # An alarm that nothing handles ends the process, even in the middle of native code.
    signal.alarm(IDLE_SECONDS)
    for line in sys.stdin.buffer:
        signal.alarm(LONGEST_RENDER_SECONDS)
        png = svg_to_bytes(line.decode(), skip_system_fonts=True, font_files=[font_file])
        sys.stdout.buffer.write(len(png).to_bytes(4) + png)
        sys.stdout.buffer.flush()
        signal.alarm(IDLE_SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:])
