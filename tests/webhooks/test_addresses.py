"""The guard as pure functions. Nothing here looks a name up or opens a connection."""

from ipaddress import ip_network

import pytest

from ludo.errors import Invalid
from ludo.webhooks.addresses import check_url, is_allowed

NOT_PUBLIC = {
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fc00::1 fd12::1 fec0::1",
    "loopback": "127.0.0.1 127.255.0.9 ::1 0.0.0.0 0.1.2.3 ::",
    "link-local": "169.254.0.7 fe80::1 fe80::1%lo",
    "multicast": "224.0.0.1 239.1.1.1 233.1.1.1 ff02::1 ff0e::1 255.255.255.255",
    "reserved": "192.0.0.9 192.0.2.1 198.18.0.1 240.0.0.1 168.63.129.16 2001:db8::1 3fff::1",
    "mapped": "::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 ::ffff:0:10.0.0.1",
    "NAT64": "64:ff9b::10.0.0.1 64:ff9b::127.0.0.1 64:ff9b::224.0.0.1 64:ff9b:1::1",
    "6to4 and Teredo": "2002:7f00:1:: 2002:c0a8:101::1 192.88.99.1 2001::1",
}
PUBLIC = "11.0.0.1 172.32.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2002:b00:1::"
ODD_LOOPBACKS = "127.1 2130706433 0x7f000001 0177.0.0.1 0 localhost LOCALHOST. a.localhost [::1]"


@pytest.mark.parametrize("kind", NOT_PUBLIC)
def test_what_is_not_public_is_refused(kind):
    for address in NOT_PUBLIC[kind].split():
        assert not is_allowed(address, ()), address
        with pytest.raises(Invalid):
            check_url(f"http://[{address}]/" if ":" in address else f"http://{address}/", ())


def test_what_is_public_is_allowed():
    assert [address for address in PUBLIC.split() if not is_allowed(address, ())] == []


def test_the_operator_opens_only_what_is_listed():
    allowed = [ip_network("10.1.0.0/16"), ip_network("::1")]
    addresses = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "10.2.0.1", "127.0.0.1", "64:ff9b::10.1.2.3"]
    assert [a for a in addresses if is_allowed(a, allowed)] == addresses[:3]


@pytest.mark.parametrize("host", ODD_LOOPBACKS.split())
def test_an_odd_spelling_is_seen_through(host):
    with pytest.raises(Invalid):
        check_url(f"https://{host}:8443/", ())
    check_url(f"https://{host}:8443/", [ip_network(n) for n in ("127.0.0.0/8", "0.0.0.0", "::1")])


@pytest.mark.parametrize(
    "url",
    [
        *(
            "",
            "a.test",
            "ftp://a.test",
            "http://",
            "http://[::1",
            "http://a..test",
            "http://ü.test",
        ),
        *("http://a.test:0", "http://a.test:65536", "http://a.test:x", "http://me:pw@a.test"),
        *("http://a.test/a b", "http://a.test/\r\nX: y", "http://a.test/\n", "http://a\0.test"),
    ],
)
def test_an_unsound_url_is_refused(url):
    with pytest.raises(Invalid):
        check_url(url, ())
