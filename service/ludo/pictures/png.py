"""Renders PNGs in a child process, so that a worker neither waits for them nor holds their memory.

A thread would not do with a binding that holds the GIL. The child starts with the first picture,
and leaves when it has been idle or its worker has gone.
"""

import atexit
import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from ludo.errors import Code, Refusal

COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("renderer.py")))
LONGEST_WAIT_SECONDS = 5.0


class Renderer:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.child: subprocess.Popen[bytes] | None = None

    def render(self, svg: str, font_files: Sequence[Path]) -> bytes:
        order = json.dumps([svg, font_files], default=str)
        if not self.lock.acquire(timeout=LONGEST_WAIT_SECONDS):
            detail = "Too many PNGs are being drawn. Try again shortly, or ask for board.svg."
            raise Refusal(Code.UNAVAILABLE, detail)
        try:
            if self.child:
                with suppress(BrokenPipeError, EOFError):  # it may have left since the last one
                    return self._exchange(order)
            return self._exchange(order)
        finally:
            self.lock.release()

    def close(self) -> None:
        child, self.child = self.child, None
        if child:
            with suppress(BrokenPipeError), child:  # leaving closes the pipes, and reaps it
                child.kill()

    def _exchange(self, order: str) -> bytes:
        # In a group of its own, so that a terminal's Ctrl-C is left to the service.
        child = self.child = self.child or subprocess.Popen(
            COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(order.encode() + b"\n")
            child.stdin.flush()
            length = int.from_bytes(child.stdout.read(4))
            if not length or len(png := child.stdout.read(length)) < length:
                raise EOFError("The PNG renderer ended without a picture.")
        except BaseException:
            self.close()  # or the next caller could get this picture
            raise
        return png


@cache
def shared_renderer() -> Renderer:
    """Made on first use, by when gevent has made locks and pipes cooperative."""
    shared = Renderer()
    atexit.register(shared.close)
    return shared
