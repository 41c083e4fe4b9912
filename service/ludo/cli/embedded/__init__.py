"""The Redis server that runs on a data directory when no URL is given."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ludo.cli.embedded.directory import DataDirectory
from ludo.cli.embedded.server import EmbeddedServer
from ludo.cli.errors import CommandError


@contextmanager
def own(path: Path, max_memory: int | None, is_durable: bool = True) -> Iterator[EmbeddedServer]:
    """Runs the directory's server for a service, of which there can be only one."""
    with DataDirectory(path) as directory, ExitStack() as stack:
        with directory.turn():
            if not directory.claim():
                raise CommandError(f"another `ludo serve` is using {path}; choose a --data-dir")
            server = stack.enter_context(EmbeddedServer(directory, max_memory, is_durable))
        yield server


@contextmanager
def visit(path: Path, only_reads: bool = False) -> Iterator[str]:
    """A Redis URL for a short command: the running service's, or else a server's of its own."""
    with DataDirectory(path) as directory:
        with directory.turn(), ExitStack() as stack:
            if directory.claim():
                stack.callback(directory.release)
                server = stack.enter_context(EmbeddedServer(directory, max_memory=0))
                yield directory.url
                if not only_reads:
                    server.rewrite()  # no service may ever come to do it
                return
        yield directory.url  # outside the turn, so that a long backup holds up no other command
