"""The one place where the parts are put together."""

from flask import Flask

from ludo import api
from ludo.settings import Settings
from ludo.usecases.backend import Backend


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app: `gunicorn -k gevent 'ludo.app:create_app()'`. Call it once in each worker."""
    return api.build(Backend(settings or Settings.load()))
