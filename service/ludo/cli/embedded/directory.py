"""A data directory: its files, and who may use them. Every lock ends with its holder."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import quote

from ludo.cli.embedded.waiting import wait_for
from ludo.cli.errors import CommandError

APPEND_ONLY_FILE = "appendonly.aof"  # The names of its parts start with this too.
PARTS = "appendonlydir"
FULL_BELOW_BYTES = 1024 * 1024
SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 103  # On macOS; Linux allows four bytes more.


class DataDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.log = path / "redis.log"
        self.pid_file = path / "redis.pid"
        self.server_lock = path / "redis.lock"
        self.socket = path / SOCKET
        self._alias: Path | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._owner = stack.enter_context((self.path / "owner.lock").open("w"))
                self._turn = stack.enter_context((self.path / "turn.lock").open("w"))
                if not fits_socket_address(self.socket):
                    scratch = stack.enter_context(TemporaryDirectory(prefix="ludo-", dir="/tmp"))
                    self._alias = Path(scratch, "data")
                    self._alias.symlink_to(self.path.absolute())
                    self.socket = self._alias / SOCKET
            except OSError as error:
                reason = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
                raise CommandError(f"cannot keep data in {self.path}: {reason}") from None
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket))}"

    def holds_store(self) -> bool:
        """The second name is that of a restored backup, until Redis has loaded it."""
        try:
            return any((self.path / name).exists() for name in (PARTS, APPEND_ONLY_FILE))
        except OSError as error:
            raise CommandError(f"cannot keep data in {self.path}: {error.strerror}") from None

    def is_disk_full(self) -> bool:
        """The server's log is on the same disk, so it may have had no room to say so."""
        with suppress(OSError):
            return shutil.disk_usage(self.path).free < FULL_BELOW_BYTES
        return False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits for any service that is starting and any short command that is running."""
        wait_for(self._take_turn, f"another `ludo` command to finish with {self.path}")
        try:
            yield
        finally:
            fcntl.flock(self._turn, fcntl.LOCK_UN)

    def _take_turn(self) -> bool:
        try:
            fcntl.flock(self._turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def claim(self) -> bool:
        """Takes the right to run a server here, unless another process has it."""
        try:
            # lockf, unlike flock, does not pass to workers, which outlive a killed master.
            fcntl.lockf(self._owner, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def release(self) -> None:
        fcntl.lockf(self._owner, fcntl.LOCK_UN)

    def refresh(self) -> None:
        """Keeps the alias young, since systems sweep old files out of /tmp."""
        if self._alias:
            with suppress(OSError):
                os.utime(self._alias, follow_symlinks=False)


def fits_socket_address(path: Path) -> bool:
    return str(path).isascii() and len(str(path)) <= LONGEST_SOCKET_PATH
