import os
import signal
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.cli.helpers import QUIET
from tests.support.service import Service
from tests.support.waiting import wait_until


def refuses_connections(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) != 0


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)],
    ids=["Ctrl-C", "SIGTERM"],
)
def test_a_stop_finishes_requests_and_leaves_nothing_running(send, number):
    with Service(env=QUIET) as service:
        address = ("127.0.0.1", urlsplit(service.url).port)
        idle = HTTPConnection(*address, timeout=10)
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        with socket.create_connection(address, timeout=10) as busy, busy.makefile("rb") as replies:
            busy.sendall(
                b"POST /v1/games HTTP/1.1\r\nHost: ludo\r\nContent-Type: application/json\r\n"
                b"Content-Length: 2\r\nExpect: 100-continue\r\n\r\n"
            )
            assert b"100 Continue" in replies.readline()

            send(service.pid, number)
            wait_until(lambda: refuses_connections(address), what="the port to close")
            assert idle.sock.recv(1) == b""
            # Creating needs Redis, which must therefore still be there.
            busy.sendall(b"{}")
            assert b"HTTP/1.1 201" in replies.read()
        idle.close()

        assert service.wait() == 0
        assert service.processes() == []
        assert len(service.output().splitlines()) == 3
