"""The listening socket, opened before anything else so that a bad address fails at once."""

import os
import socket
from contextlib import ExitStack

from ludo.cli.errors import CommandError

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CommandError(f"cannot listen on {host!r}: not an address or a known host") from None
    # IPv4 if the name has both kinds, since more clients try it.
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(socket.socket(family))
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            # A connection inherits this as it arrives, which may be long before gunicorn sets it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if family == socket.AF_INET6:
                both = address[0] == "::" and socket.has_dualstack_ipv6()
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not both)
            listener.bind(address)
            listener.listen(BACKLOG)
            on_failure.pop_all()
            return listener
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"cannot listen on port {port} of {host}: {reason}") from None


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
