"""Stops reading a request's head at a total size, for which gunicorn has no setting."""

from gevent import socket
from gunicorn.http.errors import LimitRequestHeaders

MAX_HEAD = 32 * 1024
MAX_FIELD = 8 * 1024 + 256  # a cookie of 8 KiB, with its names
MAX_FIELDS = 128


class ClientSocket(socket.socket):
    __slots__ = ("head_bytes_left",)

    head_bytes_left: int | None  # None from the end of a head to the end of its reply

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        if self.head_bytes_left is None:
            return super().recv(size, flags)
        if not self.head_bytes_left:
            raise LimitRequestHeaders("the head is too long")
        data = super().recv(min(size, self.head_bytes_left), flags)
        self.head_bytes_left -= len(data)
        return data
