"""The listening socket, opened before anything else so that a bad address fails at once."""

import os
import socket

from ludo.cli.errors import CommandError

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CommandError(f"cannot listen on {host!r}: not an address or a known host") from None
    # IPv4 if the name has both kinds, since more clients try it.
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    both = address[0] == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"cannot listen on port {port} of {host}: {reason}") from None


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
