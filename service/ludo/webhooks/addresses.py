"""Where a webhook may be sent. An app must not be able to reach the operator's own network."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from ludo.errors import Invalid
from ludo.settings import Network

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Reserved, though some versions of `ipaddress` call them global.
RESERVED = [
    ip_network(text) for text in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")
]
AZURE_HOST = ip_network("168.63.129.16/32")  # public in form, but it leads to the machine's host


def is_allowed(text: str, allowed: Sequence[Network]) -> bool:
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return any(address in network for network in allowed) or _is_public(address)


def check_url(url: str, allowed: Sequence[Network]) -> None:
    """Refuses what can be seen to be wrong with no look-up. The guard is on the address dialled."""
    try:
        parts = urlsplit(url)
        host = parts.hostname
        sound = (
            parts.scheme in ("http", "https") and parts.port != 0 and host and host.encode("idna")
        )
    except ValueError:
        sound = False
    if not sound or not host or not re.fullmatch(r"[!-~]+", url):
        raise Invalid("#/url", "Must be an http or https URL, in ASCII with no spaces.")
    if "@" in parts.netloc:
        raise Invalid(
            "#/url", "Must hold no user or password. Check each delivery's signature instead."
        )
    if (literal := _literal(host)) and not is_allowed(literal, allowed):
        raise Invalid(
            "#/url", "That address is not public. The operator can allow it: LUDO_WEBHOOK_ALLOW."
        )


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # These two carry an IPv4 address, which is where the packets end up.
        if address in NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address not in GLOBAL_UNICAST:
            return False
    reserved = any(address in network for network in (*RESERVED, AZURE_HOST))
    return address.is_global and not address.is_multicast and not reserved


def _literal(host: str) -> str | None:
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return "127.0.0.1"
    with suppress(ValueError):
        return str(ip_address(host))
    with suppress(OSError):
        return socket.inet_ntoa(socket.inet_aton(host))  # such as 127.1 or 0x7f000001
    return None
