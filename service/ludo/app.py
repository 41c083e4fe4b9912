"""The one place where the parts are put together."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import Flask, request

from ludo import api, web
from ludo.http.middleware import middleware
from ludo.migrations.running import Gate
from ludo.server import hooks, loops
from ludo.server.admission import Admission
from ludo.server.client_limits import limit_clients
from ludo.settings import Settings
from ludo.store.services import Services
from ludo.test_service import routes as test_routes
from ludo.test_service.chance import SeededChance
from ludo.test_service.clock import Clock
from ludo.test_service.database import ShiftedDatabase
from ludo.test_service.pausing import PausableSlots

GAME_MAKERS = ("games.create_game", "records.import_game", "tables.find_table")


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app: `gunicorn -k gevent 'ludo.app:create_app()'`. Call it once in each worker."""
    services = Services(settings or Settings.load())
    return _start(services, partial(loops.start_work, services))


def create_test_app(directory: Path, seed: str | None, settings: Settings) -> Flask:
    """With the controls of a test service. Its Redis and the directory must be its own."""
    services = Services(settings, ShiftedDatabase)
    clock, slots = Clock(services, directory), partial(PausableSlots, directory)
    if seed is not None:
        services.chance = SeededChance(services.database, seed)
    app = _start(services, partial(loops.start_work, services, slots), clock.follow_forever)
    app.extensions["ludo.clock"] = clock
    app.register_blueprint(test_routes.blueprint)
    if isinstance(services.chance, SeededChance):
        for endpoint in GAME_MAKERS:
            app.view_functions[endpoint] = services.chance.in_turn(app.view_functions[endpoint])
    return app


def _start(services: Services, start_work: Callable[[], None], *others: loops.Loop) -> Flask:
    app = api.build(services)
    app.register_blueprint(web.blueprint)
    admission = Admission(app.wsgi_app, services.database, services.settings.max_pending_requests)
    app.wsgi_app = middleware(limit_clients(admission))  # type: ignore[method-assign,assignment]
    if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        hooks.prepare_worker(services)
    gate = Gate(services, on_open=start_work)
    app.before_request(partial(_require_migrated, gate))
    loops.start(services, gate.watch, *others)
    return app


def _require_migrated(gate: Gate) -> None:
    if not gate.is_open and request.path.startswith(("/v1/", "/readyz")):
        gate.require_open()
