"""A TCP proxy in front of a test's Redis, which can lose a reply, go silent or lead elsewhere."""

import contextlib
import socket
import threading

from ludo.store import scripts


class LossyProxy:
    def __init__(self, redis_port):
        self.redis_port = redis_port  # where new connections go
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self._passing = threading.Event()
        self._passing.set()
        self.requests = 0
        self.lost = 0
        self._loss = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self.heal()

    def partition(self):
        """Nothing passes either way, on old connections or new, and none is closed."""
        self._passing.clear()

    def heal(self):
        """What was held up now arrives, as it does when TCP sends it again."""
        self._passing.set()

    def lose_next_commit_reply(self, how):
        """The commit reaches Redis. Then the line is cut ("cut") or stays silent ("silence")."""
        self._loss = how

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        doomed = []
        with client, contextlib.suppress(OSError):
            server = socket.create_connection(("127.0.0.1", self.redis_port))
            threading.Thread(target=self._reply, args=(server, client, doomed), daemon=True).start()
            try:
                while data := client.recv(1 << 16):
                    self._passing.wait()
                    self.requests += 1
                    if self._loss and scripts.COMMIT.sha.encode() in data:
                        doomed.append(self._loss)
                        self._loss = None
                    server.sendall(data)
            finally:
                _hang_up(server)

    def _reply(self, server, client, doomed):
        with contextlib.suppress(OSError):
            while (data := server.recv(1 << 16)) and not doomed:
                self._passing.wait()
                client.sendall(data)
        self.lost += len(doomed)
        if doomed != ["silence"]:
            _hang_up(client)


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
