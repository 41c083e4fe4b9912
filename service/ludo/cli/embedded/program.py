"""Finding a server program, or installing one."""

import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
from platformdirs import user_cache_path

from ludo.cli.errors import CommandError, last_line

OLDEST_MAJOR_VERSION = 7


def find_server() -> Path:
    """A recent enough Valkey or Redis from PATH, or else Valkey from the user's cache."""
    for name in ("valkey-server", "redis-server"):
        if (found := shutil.which(name)) and _major_version(found) >= OLDEST_MAJOR_VERSION:
            return Path(found).absolute()
    return _cached_valkey()


def _major_version(program: str) -> int:
    """0 for a program that does not run or does not say."""
    try:
        output = subprocess.run([program, "--version"], capture_output=True).stdout
    except OSError:
        return 0
    found = re.search(rb" v=(\d+)", output)
    return int(found[1]) if found else 0


def _cached_valkey() -> Path:
    cache = user_cache_path("ludo")
    prefix = cache / "valkey"
    program = prefix / "bin" / "valkey-server"
    complete = prefix / "complete"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "valkey.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (complete.exists() and program.exists()):
                _install(prefix)
                complete.touch()
    except OSError as error:
        raise _not_installed(f"{cache}: {error.strerror}") from None
    return program


def _install(prefix: Path) -> None:
    click.echo(f"No Redis 7 on PATH: installing Valkey from conda-forge in {prefix}", err=True)
    shutil.rmtree(prefix, ignore_errors=True)
    # In a process of its own, since the installer leaves threads behind and the caller forks.
    command = [sys.executable, "-P", "-m", "ludo.cli.embedded.download", str(prefix)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise _not_installed(last_line(result.stderr))


def _not_installed(reason: str) -> CommandError:
    return CommandError(
        f"cannot install Valkey ({reason}); install Redis or Valkey, or pass --redis-url"
    )
