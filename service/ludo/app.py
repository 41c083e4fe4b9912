"""The one place where the parts are put together."""

import os
from functools import partial

from flask import Flask, request

from ludo import api, web
from ludo.http.middleware import middleware
from ludo.migrations.running import Gate
from ludo.server import hooks, loops
from ludo.server.admission import Admission
from ludo.server.client_limits import limit_clients
from ludo.settings import Settings
from ludo.store.services import Services


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app: `gunicorn -k gevent 'ludo.app:create_app()'`. Call it once in each worker."""
    services = Services(settings or Settings.load())
    app = api.build(services)
    app.register_blueprint(web.blueprint)
    admission = Admission(app.wsgi_app, services.database, services.settings.max_pending_requests)
    app.wsgi_app = middleware(limit_clients(admission))  # type: ignore[method-assign,assignment]
    if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        hooks.prepare_worker(services)
    gate = Gate(services, on_open=partial(loops.start_work, services))
    app.before_request(partial(_require_migrated, gate))
    loops.start(services, gate.watch)
    return app


def _require_migrated(gate: Gate) -> None:
    if not gate.is_open and request.path.startswith(("/v1/", "/readyz")):
        gate.require_open()
