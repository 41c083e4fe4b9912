"""What the server's log says has gone wrong with its files, in plain words."""

import re
import shutil
from contextlib import suppress

from ludo.cli.embedded.directory import DataDirectory

FULL_BELOW_BYTES = 1024 * 1024
DISK_FULL = "the disk is full, so games cannot be saved until space is freed"
MEANINGS = {
    r"No space left on device|Disk quota exceeded": DISK_FULL,
    r"short read while loading": (
        "the append-only file had lost its end, so its last, incomplete write was dropped; "
        "unless a crash or a full disk cut that write short, the latest actions are lost"
    ),
    r"(Error|Short write while) writing to the AOF|Can't persist AOF|Can't open the append-only": (
        "the append-only file cannot be written, so games cannot be saved"
    ),
    r"AOF rewrite terminated|Can't rewrite append only|[Ee]rror writing append only file": (
        "the append-only file could not be compacted, so it goes on growing"
    ),
}


class Troubles:
    """Make it before the server starts: what the log holds by then is old news."""

    def __init__(self, directory: DataDirectory) -> None:
        self._directory = directory
        self._position = directory.log.stat().st_size if directory.log.exists() else 0

    def newly_logged(self) -> list[str]:
        found: dict[str, str] = {}
        for line in self._new_lines():
            meanings = (words for pattern, words in MEANINGS.items() if re.search(pattern, line))
            if meaning := next(meanings, None):
                found.setdefault(meaning, re.sub(r"^\d+:.*? [#*] ", "", line).strip())
        return [f'{meaning} (it logged "{said}")' for meaning, said in found.items()]

    def is_disk_full(self) -> bool:
        """The log is on the same disk, so it may have had no room to say so."""
        with suppress(OSError):
            return shutil.disk_usage(self._directory.path).free < FULL_BELOW_BYTES
        return False

    def _new_lines(self) -> list[str]:
        with suppress(OSError), self._directory.log.open("rb") as log:
            if log.seek(0, 2) < self._position:  # it has been rotated
                self._position = 0
            log.seek(self._position)
            whole_lines, ending, _ = log.read().rpartition(b"\n")
            self._position += len(whole_lines + ending)
            return whole_lines.decode(errors="replace").splitlines()
        return []
