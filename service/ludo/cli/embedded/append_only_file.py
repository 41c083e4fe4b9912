"""The server's data on disk: a base, and every change since, including what was later deleted.

Only a rewrite, which makes a new base and removes the older parts, gets deleted data off the disk.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from ludo.cli.embedded.directory import PARTS

BASE, CHANGES = "*.base.*", "*.incr.aof"
REWRITE_SECONDS = 50 * 60  # The docs promise an hour, and a rewrite takes some time itself.


class AppendOnlyFile:
    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._folder = data_directory / PARTS

    def has_changes(self) -> bool:
        return any(part.st_size for part in self._parts(CHANGES))

    def bases(self) -> set[Path]:
        """Each rewrite gives the base a new name."""
        return set(self._folder.glob(BASE))

    def is_due(self) -> bool:
        """By the base's own time, so that a restart does not put the next rewrite off."""
        rewritten_at = max((part.st_mtime for part in self._parts(BASE)), default=0)
        age = abs(time.time() - rewritten_at)  # the clock may have been set back
        return age > REWRITE_SECONDS and self.has_changes()

    def remove_unfinished_rewrites(self) -> None:
        """A killed server leaves them, and no later one would. No server may be running."""
        for path in self._data_directory.glob("temp-rewriteaof-*.aof"):
            path.unlink(missing_ok=True)

    def keep_owner(self) -> None:
        """After a rewrite by root, the service's own user must still be able to read the parts."""
        with suppress(OSError):
            owner = self._folder.stat()
            for path in self._folder.iterdir():
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)

    def _parts(self, pattern: str) -> list[os.stat_result]:
        found = []
        for path in self._folder.glob(pattern):
            with suppress(FileNotFoundError):  # a rewrite has just ended
                found.append(path.stat())
        return found
