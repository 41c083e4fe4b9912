"""A real, private Ludo service for another project's tests."""

import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from ludo.settings import Settings

START_SECONDS = 120  # the first start on a machine with no Redis installs one
STOP_SECONDS = 15
LUDO = (sys.executable, "-P", "-m", "ludo")
PRIVATE = (sys.executable, "-P", "-m", "ludo.cli.private")
GREETING = re.compile(r"listening on (http://\S+)\s")


@dataclass(frozen=True)
class Service:
    url: str  # such as "http://127.0.0.1:41234"
    _log: Path
    _environment: Mapping[str, str] = field(repr=False, compare=False)
    _app_name: str = field(repr=False)
    _seed: str | None = field(repr=False)

    @property
    def app_id(self) -> str:
        """Of an app with guests and every right, which is made when it is first asked for."""
        return self._app[0]

    @property
    def app_key(self) -> str:
        return self._app[1]

    @cached_property
    def _app(self) -> tuple[str, str]:
        command = [*PRIVATE, "create-app", "--", self._app_name, json.dumps(self._seed)]
        made = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        if made.returncode:
            raise RuntimeError(f"Ludo did not make an app. It said:\n{made.stderr}")
        app_id, key = made.stdout.split()
        return app_id, key

    def output(self) -> str:
        """All that the service has logged."""
        return self._log.read_text(errors="replace")


@contextmanager
def running_service(*, seed: str | int | None = None, **settings: object) -> Iterator[Service]:
    """Runs a test service on a free port, with a Redis of its own that is thrown away afterwards.

    `settings` are named like the `LUDO_*` variables, in lower case and without the prefix. The
    caller's own variables are ignored, so that a test cannot reach a real deployment's Redis.
    With `redis_url` or `data_dir` the store may be a real one all the same. So the service is then
    an ordinary `ludo serve`, with no seed and no routes under /v1/test.
    """
    if unknown := settings.keys() - {setting.name for setting in fields(Settings)}:
        raise TypeError(f"Ludo has no setting named {min(unknown)!r}")
    if not isinstance(seed, str | int | None):
        raise TypeError(f"A seed is text or a whole number, not {type(seed).__name__}")
    is_private = settings.get("redis_url") is None and settings.get("data_dir") is None
    if seed is not None and not is_private:
        raise ValueError(
            "A seed needs a store of the service's own: leave out redis_url and data_dir"
        )
    seed = None if seed is None else str(seed)
    app_name = "Tests" if is_private else f"Tests {secrets.token_hex(4)}"
    with tempfile.TemporaryDirectory(prefix="ludo-") as directory:
        log, data = Path(directory, "service.log"), Path(directory, "data")
        private = {
            "port": 0,
            "workers": 1,
            "allow_data_loss": "on",
            "rate_limits": "off",
            "webhook_allow": "127.0.0.0/8,::1",
        }
        environment = {"LUDO_DATA_DIR": str(data)} | _environment(private | settings)
        command = (
            [*PRIVATE, "serve", str(data), json.dumps(seed)] if is_private else [*LUDO, "serve"]
        )
        with log.open("ab") as output:
            process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        # If this process is killed, the pipe closes and the guard cleans up in its place.
        guard = ["sh", "-c", 'read _; kill "$0"; sleep 6; rm -rf "$1"', str(process.pid), directory]
        with subprocess.Popen(
            guard,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as guardian:
            try:
                yield Service(_await_url(process, log), log, environment, app_name, seed)
            finally:
                guardian.kill()
                _stop(process)


def _environment(settings: dict[str, object]) -> dict[str, str]:
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("LUDO_")}
    given = {f"LUDO_{name.upper()}": str(v) for name, v in settings.items() if v is not None}
    return inherited | given


def _await_url(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if greeting := GREETING.search(log.read_text(errors="replace")):
            return greeting[1]
        time.sleep(0.02)
    raise RuntimeError(f"Ludo did not start. It said:\n{log.read_text(errors='replace')}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


if find_spec("pytest"):
    import pytest

    @pytest.fixture(scope="session")
    def ludo_service() -> Iterator[Service]:
        """A private Ludo service at `ludo_service.url`, shared by the session's tests."""
        with running_service() as service:
            yield service
