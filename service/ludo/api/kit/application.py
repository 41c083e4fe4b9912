from flask import Flask

from ludo.api.kit import problems
from ludo.api.kit.envelope import enveloped
from ludo.api.kit.shedding import shedding
from ludo.usecases.backend import Backend


def new_app(backend: Backend) -> Flask:
    app = Flask("ludo", static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash is answered by a redirect in HTML
    app.extensions["ludo"] = backend
    app.register_error_handler(Exception, problems.respond)
    app.wsgi_app = enveloped(shedding(app.wsgi_app, backend))  # type: ignore[method-assign,assignment]
    return app
