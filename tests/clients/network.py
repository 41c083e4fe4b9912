"""An HTTP proxy between one client and a test's service, which fails as the test says."""

import contextlib
import http.client
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PASSED_ON = ("Authorization", "Idempotency-Key", "Content-Type")
PASSED_BACK = ("Content-Type", "Retry-After", "Idempotent-Replayed")
REFUSALS = {"429": "rate_limited", "503": "unavailable"}


@dataclass
class Call:
    method: str
    path: str
    key: str | None
    body: dict | None
    fault: str | None = None
    status: int | None = None
    """The service's, if the call reached it."""

    @property
    def action(self):
        return urlsplit(self.path).path.rpartition("/")[2]


class Network(ThreadingHTTPServer):
    """`meddle(call)` gives its fault, if any.

    The faults are `lose_request`, `lose_reply`, `429`, `502` and `503`. A stream can also `drop`
    in the middle of its third message, be `held` from the start, or go `dead` after its first.
    """

    def __init__(self, upstream, meddle):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream, self.meddle, self.calls = upstream, meddle, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        key = self.headers["Idempotency-Key"]
        call = Call(self.command, self.path, key, json.loads(body or "null"))
        self.server.calls.append(call)
        call.fault = self.server.meddle(call)
        with contextlib.suppress(OSError, http.client.HTTPException):
            if call.fault in REFUSALS:
                problem = json.dumps({"code": REFUSALS[call.fault], "detail": "Not now."})
                headers = {"Content-Type": "application/problem+json", "Retry-After": "0"}
                self._begin(int(call.fault), headers)
                self.wfile.write(problem.encode())
            elif call.fault != "lose_request":
                self._forward(call, body)

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass

    def _forward(self, call, body):
        upstream = http.client.HTTPConnection(urlsplit(self.server.upstream).netloc, timeout=60)
        with contextlib.closing(upstream):
            headers = {name: self.headers[name] for name in PASSED_ON if name in self.headers}
            upstream.request(call.method, call.path, body or None, headers)
            reply = upstream.getresponse()
            call.status = reply.status
            if call.fault == "502":
                self._begin(502, {"Content-Type": "text/html"})
            elif call.fault == "held":
                self.rfile.read()  # until the client hangs up
            elif call.fault != "lose_reply":
                self._begin(reply.status, {name: reply.getheader(name) for name in PASSED_BACK})
                self._copy(reply, call.fault)

    def _copy(self, reply, fault):
        for count, chunk in enumerate(iter(reply.read1, b""), start=1):
            if fault == "drop" and count == 3:
                self.wfile.write(chunk[: len(chunk) // 2])
                return
            self.wfile.write(chunk)
            if fault == "dead" and b"data:" in chunk:
                self.rfile.read()
                return

    def _begin(self, status, headers):
        self.send_response_only(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
