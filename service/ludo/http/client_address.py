"""What trusted proxies say of a request: who sent it, and under which path."""

import logging
import re
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from ludo.settings import Network

log = logging.getLogger(__name__)

Address = IPv4Address | IPv6Address

WARN_AGAIN_SECONDS = 600
PLAIN_PATH = re.compile(r"(/(?!\.\.?(/|$))[A-Za-z0-9._~%@+=-]+)+")


def client_address(environ: Mapping[str, Any], trusted: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy: anything before it is the client's own word."""
    hop = peer = _parse(environ.get("REMOTE_ADDR", ""))  # None on a Unix socket
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "")
    for claimed in reversed(forwarded.split(",") if forwarded else ()):
        if not _is_proxy(hop, trusted):
            # A public hop behind a trusted proxy is most likely a caller with a proxy of their own.
            if hop is peer or (hop and hop.is_private):
                _warn_of_untrusted_proxy(period=time.monotonic() // WARN_AGAIN_SECONDS)
            break
        if (earlier := _parse(claimed.strip())) is None:
            break
        hop = earlier
    return _name(hop)


def forwarded_prefix(environ: Mapping[str, Any], trusted: Sequence[Network]) -> str:
    """Such as "/ludo", or "". Of several, the last is the nearest proxy's."""
    given: str = environ.get("HTTP_X_FORWARDED_PREFIX", "").rpartition(",")[2].strip()
    prefix = "/" + given.removeprefix("/").removesuffix("/")
    is_trusted = _is_proxy(_parse(environ.get("REMOTE_ADDR", "")), trusted)
    return prefix if is_trusted and PLAIN_PATH.fullmatch(prefix) else ""


def _is_proxy(hop: Address | None, trusted: Sequence[Network]) -> bool:
    return bool(trusted) if hop is None else any(hop in network for network in trusted)


@lru_cache(maxsize=1)
def _warn_of_untrusted_proxy(period: float) -> None:
    """It names no address, since anyone can send the header and would be asking to be trusted."""
    log.warning(
        "A request has X-Forwarded-For from an address that is not in LUDO_TRUSTED_PROXIES. If "
        "that is your proxy, add its network there. Until then all of its callers share one set "
        "of rate limits, so one person's wrong join codes lock out everyone."
    )


@lru_cache(maxsize=4096)
def _parse(text: str) -> Address | None:
    # Some proxies add the port.
    host = text[1:].partition("]")[0] if text.startswith("[") else text
    try:
        address = ip_address(host.partition(":")[0] if host.count(":") == 1 else host)
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


@lru_cache(maxsize=4096)
def _name(address: Address | None) -> str:
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64
        return str(ip_network((address.packed, 64), strict=False))
    return str(address)
