"""Turns requests away while the worker is behind, so that its queue cannot grow.

As WSGI middleware: through Flask, a refusal would cost over half as much as an action, and a worker
at twice its top rate would do nothing but refuse.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ludo.api.kit import problems
from ludo.api.kit.replies import STREAM_HEADERS, come_back_later, encode
from ludo.game.refusals import Code, Refusal
from ludo.usecases.backend import Backend

SHED_UNDER = "/v1/"  # not the probes, or an overloaded worker would be restarted
_DETAIL = "The service is overloaded, and nothing has changed. Try again shortly."
_PROBLEM = encode(problems.problem_json(Refusal(Code.UNAVAILABLE, _DETAIL)))
_HEADERS = {"Content-Type": problems.CONTENT_TYPE, **problems.HEADERS[503]}


def shedding(app: WSGIApplication, backend: Backend) -> WSGIApplication:
    pending = backend.database.pending

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        # A browser would report a refused preflight as a broken network, with no Retry-After.
        is_exempt = method == "OPTIONS" or not path.startswith(SHED_UNDER)
        if is_exempt or pending.admit():
            return app(environ, start_response)
        environ["ludo.problem"] = Code.UNAVAILABLE
        if method == "GET" and path.endswith("/stream"):
            status, headers, body = "200 OK", STREAM_HEADERS, come_back_later()
        else:
            status, headers, body = "503 Service Unavailable", _HEADERS, _PROBLEM
        start_response(status, [*headers.items(), ("Content-Length", str(len(body)))])
        return [] if method == "HEAD" else [body]

    return serve
