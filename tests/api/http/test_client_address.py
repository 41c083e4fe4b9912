import pytest

from ludo.api.http.client_address import client_address
from ludo.settings import Settings

PROXIES = "10.0.0.0/8, ::1"


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "expected"),
    [
        ("", "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (PROXIES, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (PROXIES, "192.0.2.1", "198.51.100.1, 10.0.0.1", "192.0.2.1"),
        (PROXIES, "10.0.0.1", "192.0.2.1", "192.0.2.1"),
        (PROXIES, "10.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        (PROXIES, "::1", "198.51.100.1,192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (PROXIES, "::ffff:10.0.0.1", "::ffff:192.0.2.1", "192.0.2.1"),
        (PROXIES, "10.0.0.1", "192.0.2.1:4711", "192.0.2.1"),
        (PROXIES, "10.0.0.1", "[2001:db8::1]:4711", "2001:db8::/64"),
        (PROXIES, "10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
        (PROXIES, "10.0.0.1", "", "10.0.0.1"),
        (PROXIES, "", "192.0.2.1", "192.0.2.1"),  # a Unix socket
        ("", "2001:db8::1:2:3:4%eth0", "", "2001:db8::/64"),
    ],
)
def test_the_caller_is_the_nearest_hop_that_is_not_trusted(trusted, peer, forwarded, expected):
    networks = Settings.load({"LUDO_TRUSTED_PROXIES": trusted}).trusted_proxies
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}
    assert client_address(environ, networks) == expected
