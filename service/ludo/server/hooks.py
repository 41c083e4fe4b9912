"""Fits the app into a gunicorn worker. gunicorn loads this by `-c python:ludo.server.hooks`."""

import resource
import signal
from types import FrameType
from typing import TYPE_CHECKING, Any

from gunicorn.config import WorkerConnections
from gunicorn.workers.base import Worker

from ludo.server.garbage import tune_collector
from ludo.telemetry import logs

if TYPE_CHECKING:  # the master imports this, and must not import Redis's client before the workers
    from ludo.store.services import Services

STREAMS_SHARE = 0.75  # of a worker's connections; the rest are kept for ordinary requests

# The service never asks for the scheme, and gunicorn would refuse headers that disagree on it.
secure_scheme_headers: dict[str, str] = {}
limit_request_line = 8190  # gunicorn's most, which holds a ladder's 200 player_ids


def post_worker_init(worker: Any) -> None:
    _limit_streams(worker.wsgi.extensions["ludo"], worker.cfg.worker_connections)


def prepare_worker(services: "Services") -> None:
    """What must also hold when gunicorn is started with no hooks."""
    logs.configure(services.settings.log_level)
    tune_collector()
    stop_worker = signal.getsignal(signal.SIGTERM)
    # Only a hook is handed the worker. With none, it is known by its handler of this signal.
    worker = getattr(stop_worker, "__self__", None)
    connections = worker.cfg.worker_connections if isinstance(worker, Worker) else None
    _limit_streams(services, connections or WorkerConnections.default)

    def stop(number: int, frame: FrameType | None) -> None:
        services.stop()  # or open streams would hold the worker until it was killed
        if callable(stop_worker):
            stop_worker(number, frame)

    signal.signal(signal.SIGTERM, stop)  # gunicorn has no hook for this signal


def _limit_streams(services: "Services", connections: int) -> None:
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = connections if files == resource.RLIM_INFINITY else min(connections, files)
    services.listeners.capacity = min(services.settings.max_streams, int(most * STREAMS_SHARE))
