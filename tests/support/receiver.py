"""A webhook receiver on loopback, which answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.waiting import wait_until


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    attempt: int  # as counted here
    peer: tuple = ()

    @property
    def id(self):
        return self.headers.get("webhook-id")

    @property
    def item(self):
        return json.loads(self.body)["data"]


class Drip(NamedTuple):
    """An answer that starts with these bytes and never ends."""

    start: bytes = b"HTTP/1.1 200 OK\r\nX-Slow: "
    drop: bytes = b"z"


class Json(NamedTuple):
    """An answer of 200, on a connection that stays open."""

    value: object


SILENCE = Drip(b"", b"")


class Receiver(ThreadingHTTPServer):
    """`answer(delivery)` gives a status, the bytes of a whole reply, `Json` or a `Drip`."""

    request_queue_size = 128

    def __init__(self, answer=lambda _: 204, host="127.0.0.1", port=0, tls=None):
        super().__init__((host, port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer = answer
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}/hook"
        self.seen, self.accepted, self.dropped = [], [], []
        self.closing = threading.Event()

    def server_bind(self):
        self.socket.bind(self.server_address)  # the base class would also look its name up
        self.server_address = self.socket.getsockname()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def items(self, count):
        """Waits until so many events are accepted. Each is given once, by game and `seq`."""
        wait_until(lambda: len({d.id for d in self.accepted[:]}) >= count, 30, f"{count} events")
        return in_order({d.id: d.item for d in self.accepted[:]}.values())


def in_order(items):
    return sorted(items, key=lambda item: (item["game_id"], item["seq"]))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        server = self.server
        body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
        if len(body) < length:
            raise ConnectionError("The sender was killed partway.")
        earlier = sum(seen.id == self.headers["webhook-id"] for seen in server.seen[:])
        delivery = Delivery(self.path, dict(self.headers), body, earlier + 1, self.client_address)
        server.seen.append(delivery)
        answer = server.answer(delivery)
        self.close_connection = not isinstance(answer, int | Json)
        if isinstance(answer, Drip):
            self._drip(answer, delivery)
        elif isinstance(answer, Json):
            body = json.dumps(answer.value).encode()
            self.wfile.write(b"HTTP/1.1 200 -\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        elif isinstance(answer, bytes):
            self.wfile.write(answer)
        else:
            if 200 <= answer < 300:
                server.accepted.append(delivery)
            self.wfile.write(b"HTTP/1.1 %d -\r\nContent-Length: 0\r\n\r\n" % answer)

    def do_GET(self):
        self.do_POST()  # so that a redirect that was followed is seen

    def _drip(self, drip, delivery):
        try:
            self.wfile.write(drip.start)
            while not self.server.closing.wait(0.03):
                self.wfile.write(drip.drop)
        except OSError:
            self.server.dropped.append(delivery)
