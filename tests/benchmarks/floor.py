"""The floor: `ludo serve`, with bare Flask in place of the app. So gunicorn is the same in both."""

from ludo.cli import main
from ludo.server import hooks
from ludo.server.master import Application

REPLY = b'"' + b"x" * 1198 + b'"'


def bare_flask(_application):
    # Imported in the worker, after gevent has patched the standard library.
    from flask import Flask, Response

    app = Flask("floor", static_folder=None)

    @app.post("/v1/games/<game_id>/<action>")
    def constant(game_id, action):
        return Response(REPLY, content_type="application/json")

    return app


if __name__ == "__main__":
    Application.load = bare_flask
    hooks.post_worker_init = lambda _: None
    main()
