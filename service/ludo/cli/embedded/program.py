"""Finding a server program, or installing one."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

import click
from platformdirs import user_cache_path

from ludo.cli.errors import CommandError, last_line


def find_server() -> Path:
    """Valkey or Redis from PATH, or else Valkey from the user's cache."""
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return Path(found).absolute()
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
    click.echo(f"No Redis on PATH: installing Valkey from conda-forge into {prefix}", err=True)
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
