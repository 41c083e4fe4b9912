from ipaddress import ip_network

import pytest

from ludo.http.client_address import forwarded_prefix

PROXIES = (ip_network("10.0.0.0/8"),)


@pytest.mark.parametrize(
    ("peer", "trusted", "header", "prefix"),
    [
        ("10.0.0.1", PROXIES, "/games/ludo", "/games/ludo"),
        ("10.0.0.1", PROXIES, " /ludo/ ", "/ludo"),
        ("10.0.0.1", PROXIES, "ludo", "/ludo"),
        ("10.0.0.1", PROXIES, "/", ""),
        ("10.0.0.1", PROXIES, "/forged, /ludo", "/ludo"),
        ("", PROXIES, "/ludo", "/ludo"),
        ("", (), "/ludo", ""),
        ("192.0.2.1", PROXIES, "/ludo", ""),
        *(
            ("10.0.0.1", PROXIES, header, "")
            for header in (
                "//host.example",
                "/\\host",
                "https://host",
                '/"',
                "/a?b",
                "/..",
                "/a//b",
            )
        ),
    ],
)
def test_only_a_trusted_proxys_plain_path_is_a_prefix(peer, trusted, header, prefix):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_PREFIX": header}
    assert forwarded_prefix(environ, trusted) == prefix
