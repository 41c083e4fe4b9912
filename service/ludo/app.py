"""The one place where the parts are put together."""

import resource
import signal
from types import FrameType

from flask import Flask

from ludo import api, web, worker
from ludo.settings import Settings
from ludo.telemetry import logs
from ludo.usecases.backend import Backend
from ludo.worker.garbage import tune_collector

STREAMS_SHARE = 0.75  # of a worker's connections; the rest are kept for ordinary requests


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app: `gunicorn -k gevent 'ludo.app:create_app()'`. Call it once in each worker."""
    backend = Backend(settings or Settings.load())
    app = api.build(backend)
    app.register_blueprint(web.blueprint)
    _fit_into_gunicorn(backend)
    worker.start(backend)
    return app


def _fit_into_gunicorn(backend: Backend) -> None:
    """Sets up logs, keeps streams within the worker's connections, and ends them when it stops.

    The worker is found through its SIGTERM handler, so this needs nothing in gunicorn's config.
    """
    stop_worker = signal.getsignal(signal.SIGTERM)
    connections = getattr(getattr(stop_worker, "__self__", None), "worker_connections", None)
    if not connections or not callable(stop_worker):
        return
    logs.configure(backend.settings.log_level)
    tune_collector()
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = connections if files == resource.RLIM_INFINITY else min(connections, files)
    backend.hub.capacity = min(backend.hub.capacity, int(most * STREAMS_SHARE))

    def stop(number: int, frame: FrameType | None) -> None:
        backend.stop()
        stop_worker(number, frame)

    signal.signal(signal.SIGTERM, stop)
