"""The server process on a data directory."""

import fcntl
import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from typing import IO, Self

import click

from ludo.cli.embedded.directory import SOCKET, DataDirectory
from ludo.cli.embedded.program import find_server
from ludo.cli.errors import CommandError, last_line

POLL_SECONDS = 0.01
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

    def __init__(self, directory: DataDirectory) -> None:
        self.url = directory.url
        self._directory = directory
        self._program = find_server()

    def __enter__(self) -> Self:
        self._spawn()
        try:
            while not self._answers():
                if self._process.poll() is not None:
                    raise self._failure(last_line(self._directory.log.read_text(errors="replace")))
                time.sleep(POLL_SECONDS)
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

    def revive(self) -> None:
        """Starts the server again if it has died, without waiting for it to load."""
        self._directory.refresh()
        if self._process.poll() is None or time.monotonic() < self._spawned + RESTART_SECONDS:
            return
        log = self._directory.log
        click.echo(f"Warning: the embedded Redis ended (see {log}); starting it again", err=True)
        try:
            self._spawn()
        except CommandError as error:
            error.show()

    def _spawn(self) -> None:
        self._spawned = time.monotonic()
        directory = self._directory
        config = CONFIG | {"pidfile": directory.pid_file.name}
        arguments = [word for name, value in config.items() for word in (f"--{name}", value)]
        try:
            with directory.server_lock.open("w") as lock, directory.log.open("ab") as log:
                self._stop_orphan(lock)
                directory.pid_file.unlink(missing_ok=True)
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

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
            connection.settimeout(1)
            connection.connect(str(self._directory.socket))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        return False

    def _failure(self, reason: str) -> CommandError:
        return CommandError(f"the embedded Redis cannot start in {self._directory.path}: {reason}")
