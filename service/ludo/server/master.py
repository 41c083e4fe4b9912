"""The process that forks the workers and watches over them."""

import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

import click
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from ludo.server import hooks
from ludo.server.capacity import reserve_connections
from ludo.server.client_socket import MAX_FIELD, MAX_FIELDS
from ludo.server.worker import STOP_SIGNALS, Worker
from ludo.settings import Settings

Greeting = Callable[[WSGIApplication], str]  # called in a worker


def run(
    load_app: Callable[[Settings], WSGIApplication],
    listener: socket.socket,
    settings: Settings,
    greeting: Greeting,
    *upkeep: Callable[[], None],
) -> None:
    """Serves until told to stop, calling each `upkeep` every second and whenever a child ends."""
    config = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.workers,
        "worker_class": Worker,
        "worker_connections": reserve_connections(),
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
        "keepalive": settings.keep_alive_seconds,
        "secure_scheme_headers": hooks.secure_scheme_headers,
        "limit_request_line": 0,  # the whole head is bounded, and 200 ids can take 9 KB
        "limit_request_fields": MAX_FIELDS,
        "limit_request_field_size": MAX_FIELD,
        "graceful_timeout": 5,
        "control_socket_disable": True,
        "loglevel": "warning",
        "post_worker_init": _ready_hook(greeting),
    }
    Master(Application(partial(load_app, settings), config), upkeep).run()


def _ready_hook(greeting: Greeting) -> Callable[[Worker], None]:
    """The first worker that is ready, and no other, prints the greeting."""
    ticket, writer = os.pipe()
    os.write(writer, b"1")
    os.close(writer)

    def ready(worker: Worker) -> None:
        hooks.post_worker_init(worker)
        if os.read(ticket, 1):
            click.echo(greeting(worker.wsgi))

    return ready


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, load_app: Callable[[], WSGIApplication], config: dict[str, Any]) -> None:
        self._load_app = load_app
        self._config = config
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._config.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._load_app()


class Master(Arbiter):  # type: ignore[misc]
    def __init__(self, application: Application, upkeep: Sequence[Callable[[], None]]) -> None:
        self._upkeep = upkeep
        self._under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().__init__(application)

    def handle_int(self) -> None:
        """Ctrl-C lets requests finish. A second one does not."""
        self.handle_term()

    def handle_hup(self) -> None:
        """The terminal has closed. There is no configuration file to read again."""
        if not self._under_nohup:
            self.handle_term()

    def handle_usr2(self) -> None:
        self.log.warning("SIGUSR2 ignored: upgrading in place needs plain gunicorn")

    def manage_workers(self) -> None:
        for task in self._upkeep:
            task()
        super().manage_workers()

    def spawn_worker(self) -> None:
        # Held back until the new worker has handlers of its own, or it would miss a stop.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            super().spawn_worker()
        except SystemExit as ending:
            # Only a worker gets here. Unwinding further would run the master's clean-up.
            sys.stderr.flush()
            os._exit(ending.code if isinstance(ending.code, int) else 1)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
