"""The server process on a data directory."""

import fcntl
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import suppress
from math import inf
from typing import IO, Self

import click

from ludo.cli.embedded import memory
from ludo.cli.embedded.append_only_file import AppendOnlyFile
from ludo.cli.embedded.directory import APPEND_ONLY_FILE, SOCKET, DataDirectory
from ludo.cli.embedded.log import Log
from ludo.cli.embedded.program import find_server
from ludo.cli.embedded.waiting import POLL_SECONDS, wait_for
from ludo.cli.errors import CommandError, last_line

RETRY_REWRITE_SECONDS = 120
RESTART_SECONDS = 1
STOP_SECONDS = 20

CONFIG = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "600",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    # A torn last write was never acknowledged, so dropping it loses nothing.
    "aof-load-truncated": "yes",
    # Plain commands load in any Redis or Valkey; their snapshots do not.
    "aof-use-rdb-preamble": "no",
    "maxmemory-policy": "noeviction",
}


class EmbeddedServer:
    """Answers from entry to exit. The caller must have claimed the directory."""

    def __init__(
        self, directory: DataDirectory, max_memory: int | None, is_durable: bool = True
    ) -> None:
        """`max_memory` is in bytes: 0 for no limit, and None for the default."""
        self.url = directory.url
        self._directory = directory
        self._config = CONFIG if is_durable else CONFIG | {"appendfsync": "no"}
        self._program = find_server()
        self._log = Log(directory.log)
        self._file = AppendOnlyFile(directory.path)
        self._next_rewrite = -inf  # the earliest
        self._is_limit_default = max_memory is None
        self._max_memory = memory.default_limit() if max_memory is None else max_memory

    def __enter__(self) -> Self:
        self._spawn()
        try:
            wait_for(self._has_loaded, "the embedded Redis to load its data")
            # Redis greets with warnings about itself and the kernel. Only those on its files count.
            for warning in self._log.new_warnings():
                if APPEND_ONLY_FILE in warning:
                    self._report(warning)
            self._check_room()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def attend(self) -> None:
        """Passes on its warnings, and starts a rewrite that is due or a server that has died."""
        self._directory.refresh()
        if time.monotonic() > self._next_rewrite and self._file.is_due():
            self._next_rewrite = time.monotonic() + RETRY_REWRITE_SECONDS
            self._ask("BGREWRITEAOF")
        for warning in self._log.new_warnings():
            self._report(warning)
        if self._process.poll() is None or time.monotonic() < self._spawned + RESTART_SECONDS:
            return
        if self._directory.is_disk_full():
            self._report("the disk is full, so games cannot be saved until space is freed")
        _warn(f"the embedded Redis ended (see {self._directory.log}); starting it again")
        try:
            self._spawn()
        except CommandError as error:
            _warn(error.message)

    def rewrite(self, most_seconds: float = inf) -> None:
        """Before a stop, so that what has been deleted does not stay on the disk."""
        deadline = time.monotonic() + most_seconds

        def has_ended() -> bool:
            is_idle = b"aof_rewrite_in_progress:0" in self._ask("INFO persistence")
            return is_idle or self._process.poll() is not None or time.monotonic() > deadline

        if not self._file.has_changes():
            return
        what = "the embedded Redis to rewrite its files"
        wait_for(has_ended, what)  # one that has begun may have missed a deletion
        before = self._file.bases()
        self._ask("BGREWRITEAOF")
        wait_for(has_ended, what)
        self._file.keep_owner()
        if self._file.bases() == before:
            self._report(
                "its files were not rewritten before it stopped, so they may hold deleted data "
                "until the service or a command such as `ludo apps list` runs on them"
            )

    def _has_loaded(self) -> bool:
        if self._process.poll() is not None:
            raise self._failure(last_line(self._directory.log.read_text(errors="replace")))
        return self._ask("PING").startswith(b"+PONG")

    def _check_room(self) -> None:
        """The default limit gives way to the games that are already there."""
        used = re.search(rb"used_memory:(\d+)", self._ask("INFO memory"))
        if not used or not 0 < self._max_memory < (needed := memory.limit_to_hold(int(used[1]))):
            return
        if self._is_limit_default:
            self._max_memory = needed
            self._ask(f"CONFIG SET maxmemory {needed}")
            self._report(
                f"its games outgrow the default memory limit, so that is now {needed / 2**20:.0f} "
                "MiB; set LUDO_EMBEDDED_MAX_MEMORY to choose another"
            )
        else:
            self._report(
                f"its games take {int(used[1]) / 2**20:.0f} MiB, which leaves little or no room "
                "for more; raise LUDO_EMBEDDED_MAX_MEMORY"
            )

    def _report(self, trouble: str) -> None:
        _warn(f"the embedded Redis in {self._directory.path}: {trouble}")

    def _spawn(self) -> None:
        self._spawned = time.monotonic()
        directory = self._directory
        config = self._config | {
            "pidfile": directory.pid_file.name,
            "maxmemory": str(self._max_memory),
        }
        arguments = [word for name, value in config.items() for word in (f"--{name}", value)]
        try:
            with directory.server_lock.open("w") as lock, directory.log.open("ab") as log:
                self._stop_orphan(lock)
                directory.pid_file.unlink(missing_ok=True)
                self._file.remove_unfinished_rewrites()
                self._process = subprocess.Popen(
                    [self._program, *arguments],
                    cwd=directory.path,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    umask=0o077,
                    # The server holds the lock for life, so two never write one file.
                    pass_fds=[lock.fileno()],
                    # Out of Ctrl-C's reach, so that it outlasts the workers' last requests.
                    start_new_session=True,
                )
        except OSError as error:
            raise self._failure(str(error)) from None

    def _stop_orphan(self, lock: IO[str]) -> None:
        """Takes the lock, ending any server that a killed service left holding it."""
        deadline = time.monotonic() + STOP_SECONDS
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            with suppress(FileNotFoundError, ValueError, ProcessLookupError):
                os.kill(int(self._directory.pid_file.read_text()), signal.SIGTERM)
            time.sleep(POLL_SECONDS)
        raise self._failure(f"an earlier one, named in {self._directory.pid_file}, will not stop")

    def _ask(self, command: str) -> bytes:
        """The start of the reply, or nothing."""
        with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
            connection.settimeout(1)
            connection.connect(str(self._directory.socket))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(4096)
        return b""

    def _failure(self, reason: str) -> CommandError:
        if self._directory.is_disk_full():
            reason = f"the disk is full ({reason})"
        return CommandError(f"the embedded Redis cannot start in {self._directory.path}: {reason}")


def _warn(text: str) -> None:
    with suppress(OSError):  # the output may go to the disk that is full
        click.echo(f"Warning: {text}", err=True)
