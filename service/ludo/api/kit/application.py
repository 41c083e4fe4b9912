from flask import Flask, Response, request

from ludo.api.kit import observing, problems
from ludo.usecases.backend import Backend

# Any origin may call: credentials are bearer tokens, so a browser sends nothing unasked.
COMMON_HEADERS = (
    ("Access-Control-Allow-Origin", "*"),
    (
        "Access-Control-Expose-Headers",
        "ETag, Location, Retry-After, Idempotent-Replayed, X-Request-Id",
    ),
    ("X-Content-Type-Options", "nosniff"),
)
PREFLIGHT_HEADERS = (
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",  # the wildcard does not cover Authorization
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *",
    ),
    ("Access-Control-Max-Age", "86400"),
)


def new_app(backend: Backend) -> Flask:
    app = Flask("ludo", static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash is answered by a redirect in HTML
    app.extensions["ludo"] = backend
    app.register_error_handler(Exception, problems.respond)
    app.before_request(observing.begin)
    app.after_request(observing.end)
    app.after_request(_add_headers)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.extend(COMMON_HEADERS)
    if request.method == "OPTIONS":
        response.headers.extend(PREFLIGHT_HEADERS)
    return response
