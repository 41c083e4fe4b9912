"""`ludo serve --ephemeral`: a service for one run of tests, which leaves nothing behind."""

import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ludo.cli import options
from ludo.cli.embedded.directory import SOCKET, DataDirectory, fits_socket_address
from ludo.cli.errors import CommandError
from ludo.settings import Settings

if TYPE_CHECKING:
    from ludo.store.services import Services

# Few logs, since a harness that never reads standard error would block the service.
DEFAULTS = {"LUDO_WORKERS": "1", "LUDO_LOG_LEVEL": "warning"}
# So that a variable which was meant for a real deployment cannot lead tests to it.
FIXED = {
    "LUDO_PORT": "0",
    "LUDO_REDIS_URL": "",
    "LUDO_DATA_DIR": "",
    "LUDO_WAIT_FOR_REPLICAS": "",
    "LUDO_RATE_LIMITS": "off",
}
LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))
# Its input ends once the master and the workers have all gone, which may be by SIGKILL.
# The pause lets a Redis that has only just been started write its pid.
GUARD = 'read _; sleep 0.5; kill -9 "$(cat "$1")"; rm -rf "$0"'


def load_settings(flags: dict[str, str | None]) -> Settings:
    for name in ("redis_url", "data_dir"):
        if flags[name]:
            flag = "--" + name.replace("_", "-")
            raise CommandError(f"--ephemeral keeps no games, so it cannot go with {flag}")
    given = {name: text for name, text in os.environ.items() if text}
    settings = options.load_settings(flags, DEFAULTS | given | FIXED)
    return replace(settings, webhook_allow=settings.webhook_allow + LOOPBACK)


@contextmanager
def directory() -> Iterator[Path]:
    """For all of the service's files. If it is killed, a guard removes them and ends its Redis."""
    has_room = fits_socket_address(Path(tempfile.gettempdir(), "ludo-12345678", SOCKET))
    with tempfile.TemporaryDirectory(prefix="ludo-", dir=None if has_room else "/tmp") as name:
        guard = subprocess.Popen(
            ["sh", "-c", GUARD, name, DataDirectory(Path(name)).pid_file],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # or a signal to the whole process group would end it too
        )
        try:
            yield Path(name)
        finally:
            guard.kill()
            guard.communicate()


def parent_watch() -> Callable[[], None]:
    """Gives a function that stops the service if whoever started it has gone."""
    parent, session = os.getppid(), os.getsid(0)
    # A process begins in its parent's session or in its own, so this one has been adopted already.
    if session not in (os.getpid(), os.getsid(parent)):
        raise CommandError("--ephemeral ends with the process that started it, which has gone")

    def look() -> None:
        if os.getppid() != parent:
            signal.raise_signal(signal.SIGTERM)

    return look


def greeting(url: str, flask_app: Any) -> str:
    app_id, key = create_app(flask_app.extensions["ludo"], "Tests")
    return json.dumps({"url": url, "app_id": app_id, "app_key": key})


def create_app(services: "Services", name: str) -> tuple[str, str]:
    """Its id and its key."""
    from ludo.apps import usecases as apps
    from ludo.apps.model import Right

    app, key = apps.create(services, name, allows_guests=True, players_may=tuple(Right))
    return app.id, key
