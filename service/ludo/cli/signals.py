import signal
import sys


def unwind_on_sigterm() -> None:
    """So that a long command ends the processes it started, and removes any unfinished file."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
