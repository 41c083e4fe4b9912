"""The warnings in the server's log."""

import re
from contextlib import suppress
from pathlib import Path

# A line is "pid:role date time level text", and a warning's level is "#".
WARNING = re.compile(r"^\d+:\w [\w :.]+ # (.+)", re.MULTILINE)


class Log:
    """Make it before the server starts: what the file holds by then is old news."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._position = path.stat().st_size if path.exists() else 0

    def new_warnings(self) -> list[str]:
        """Without repeats."""
        return list(dict.fromkeys(WARNING.findall(self._new_lines())))

    def _new_lines(self) -> str:
        with suppress(OSError), self._path.open("rb") as log:
            if log.seek(0, 2) < self._position:  # it has been rotated
                self._position = 0
            log.seek(self._position)
            whole_lines, ending, _ = log.read().rpartition(b"\n")
            self._position += len(whole_lines + ending)
            return whole_lines.decode(errors="replace")
        return ""
