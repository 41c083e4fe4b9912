"""gunicorn's gevent worker, made quick to stop."""

import os
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import gevent
from gevent.pool import Pool
from greenlet import greenlet
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.util import close_graceful
from gunicorn.workers.ggevent import GeventWorker

from ludo.server.acceptor import Acceptor
from ludo.server.client_socket import MAX_HEAD, ClientSocket

STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
TICK_SECONDS = 0.1
MOST_DISCARDED_AFTER_ERROR = 1024 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    """The stock worker waits out its graceful timeout whenever a client keeps a connection."""

    def init_signals(self) -> None:
        super().init_signals()
        # A terminal sends these to every process; the master alone decides what follows.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def run(self) -> None:
        self._idle: dict[greenlet, gevent.Timeout] = {}
        (listener,) = self.sockets
        connections = Pool(self.worker_connections)
        server = Acceptor(listener, partial(self.handle, listener), spawn=connections)
        server.start()
        while self.alive and os.getppid() == self.ppid:
            self.tmp.notify()
            gevent.sleep(TICK_SECONDS)
        server.close()
        self._drain(connections)

    def handle(self, listener: socket.socket, accepted: socket.socket, peer: object) -> None:
        client = ClientSocket(accepted.family, accepted.type, accepted.proto, accepted.detach())
        client.head_bytes_left = MAX_HEAD
        super().handle(listener, client, peer)

    def handle_request(
        self, address: object, request: object, client: ClientSocket, peer: object
    ) -> None:
        client.head_bytes_left = None
        super().handle_request(address, request, client, peer)
        client.head_bytes_left = MAX_HEAD

    def handle_error(
        self, request: object, client: ClientSocket, peer: object, error: Exception
    ) -> None:
        """What gunicorn cannot parse gets a problem like any other, and not its page of HTML."""
        if not isinstance(error, ParseException):
            super().handle_error(request, client, peer, error)
            return
        from ludo.http.problems import unparsed_reply

        self.log.warning("Invalid request: %s", type(error).__name__)
        too_long = isinstance(error, LimitRequestLine | LimitRequestHeaders)
        client.head_bytes_left = None
        client.settimeout(self.cfg.keepalive)
        with suppress(OSError):
            client.sendall(unparsed_reply(too_long))
        # Closing on a client that is still sending would reset it before it read the reply.
        close_graceful(client, max_drain=MOST_DISCARDED_AFTER_ERROR)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn enters this while a connection waits for its next request."""
        connection = gevent.getcurrent()
        with super().timeout_ctx() as timeout:
            self._idle[connection] = timeout
            try:
                yield
            finally:
                del self._idle[connection]

    def _drain(self, connections: Pool) -> None:
        # Ends just before the master would kill this worker.
        deadline = time.monotonic() + self.cfg.graceful_timeout - 5 * TICK_SECONDS
        while not connections.join(TICK_SECONDS) and time.monotonic() < deadline:
            gevent.get_hub().loop.run_callback(self._close_idle)

    def _close_idle(self) -> None:
        """Runs in the hub, to which each connection returns once it has closed."""
        for connection in list(self._idle):
            if timeout := self._idle.get(connection):
                connection.throw(timeout)
