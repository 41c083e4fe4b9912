"""The one place where the parts are put together."""

import os

from flask import Flask

from ludo import api, web
from ludo.http.middleware import middleware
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
    loops.start(services)
    return app
