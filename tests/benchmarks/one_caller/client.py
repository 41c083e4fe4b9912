"""Requests as values, and a connection that sends them from any address."""

import uuid
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec import json

TIMEOUT_SECONDS = 120
COME_BACK = "come back"  # a stream is refused without a reason


class Request(NamedTuple):
    method: str
    path: str
    token: str | None = None
    body: bytes | None = None
    key: str | None = None  # with none, each sending has a new idempotency key
    last_event: int | None = None  # where to stop reading a stream
    status: int | None = None  # with none, any success


def get(path, token=None, **how):
    return Request("GET", path, token, **how)


def post(path, body, token=None, **how):
    return Request("POST", path, token, json.encode(body), **how)


class Limited(Exception):
    """A 429, with its `detail`, or a stream that was cut short."""


class Client:
    def __init__(self, url):
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS)

    def close(self):
        self._connection.close()

    def send(self, request, address):
        """Returns the reply's body."""
        headers = {"X-Forwarded-For": address}
        if request.token:
            headers["Authorization"] = f"Bearer {request.token}"
        if request.method in ("POST", "PATCH"):
            headers["Idempotency-Key"] = request.key or str(uuid.uuid4())
        self._connection.request(request.method, request.path, request.body, headers)
        response = self._connection.getresponse()
        if request.last_event and response.status == 200:
            return self._read_stream(response, request.last_event)
        content = response.read()
        if response.status == 429:
            raise Limited(json.decode(content)["detail"])
        if response.status != request.status and (request.status or response.status >= 300):
            raise RuntimeError(f"{request.path} answered {response.status}: {content[:500]}")
        return content

    def _read_stream(self, response, last_event):
        with closing(self), response:
            for line in response:
                if line == b"id: %d\n" % last_event:
                    return response.readline()
        raise Limited(COME_BACK)
