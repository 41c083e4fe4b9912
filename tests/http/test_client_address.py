from types import SimpleNamespace

import pytest

from ludo.http.client_address import _warn_of_untrusted_proxy, client_address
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


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "is_logged"),
    [
        ("", "10.0.0.1", "11.1.1.1", True),
        ("", "", "11.1.1.1", True),
        (PROXIES, "11.0.0.1", "11.1.1.1", True),
        (PROXIES, "10.0.0.1", "11.1.1.1, 172.16.0.1", True),  # two proxies, of which one is listed
        (PROXIES, "10.0.0.1", "11.1.1.1, 11.2.2.2", False),
        (PROXIES, "10.0.0.1", "172.16.0.1", False),
        ("", "10.0.0.1", "", False),
    ],
)
def test_a_proxy_that_is_not_trusted_is_logged_once_in_ten_minutes(
    caplog, monkeypatch, trusted, peer, forwarded, is_logged
):
    networks = Settings.load({"LUDO_TRUSTED_PROXIES": trusted}).trusted_proxies
    clock = SimpleNamespace(monotonic=iter([0, 1, 599, 600]).__next__)
    monkeypatch.setattr("ludo.http.client_address.time", clock)
    _warn_of_untrusted_proxy.cache_clear()
    for _ in range(4):
        client_address({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, networks)
    assert caplog.text.count("not in LUDO_TRUSTED_PROXIES") == 2 * is_logged
    assert "11.1.1.1" not in caplog.text
