from collections.abc import Mapping, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from ludo.settings import Network

Address = IPv4Address | IPv6Address


def client_address(environ: Mapping[str, Any], trusted: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy: anything before it is the client's own word."""
    hop = _parse(environ.get("REMOTE_ADDR", ""))  # None on a Unix socket, where a proxy must be
    for claimed in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",") if trusted else ()):
        is_proxy = hop is None or any(hop in network for network in trusted)
        if not is_proxy or (earlier := _parse(claimed.strip())) is None:
            break
        hop = earlier
    return _name(hop)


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
