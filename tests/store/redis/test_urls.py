import socket
from types import SimpleNamespace

import pytest

from ludo.store.errors import Unavailable
from ludo.store.redis.url import parse
from tests.support.checkup import findings
from tests.support.client import Api
from tests.support.redis_groups import Cluster, SentinelGroup
from tests.support.redis_server import RedisServer, free_port
from tests.support.service import Service
from tests.support.stream import Stream
from tests.support.tools import run

PASSWORD = "hunter2/@,:?#%"
PATIENCE = 30
STEADY = {"down_after_ms": 600_000}  # so that a busy machine causes no failover


@pytest.mark.parametrize(
    ("url", "addresses"),
    [
        ("redis://", [("localhost", 6379)]),
        ("redis://:7000/2", [("localhost", 7000)]),
        ("REDIS+CLUSTER://u:p,w@a,b:1,[::1]:2", [("a", 6379), ("b", 1), ("::1", 2)]),
        ("rediss+sentinel://[::1],b:1/name/3", [("::1", 26379), ("b", 1)]),
    ],
)
def test_hosts(url, addresses):
    assert parse(url, 1).addresses == addresses


def test_sentinels_have_their_own_login_and_no_database():
    target = parse("redis+sentinel://u:p%40@a/my%20name/3?sentinel_password=s%26", 1)
    logins = [
        [options[field] for field in ("username", "password", "db")]
        for options in (target.options, target.sentinel_options)
    ]
    assert (target.primary_name, logins) == ("my name", [["u", "p@", 3], [None, "s&", 0]])


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:1234/hunter2@a", "percent-encode"),
        ("redis://:?hunter2@a", "percent-encode"),
        ("redis+sentinel://a/name?sentinel_password=x#hunter2", "percent-encode"),
        ("redis://:hunter2", "port"),
        ("redis://:hunter2@a:65536", "port"),
        ("redis://:hunter2@a:0", "port"),
        ("redis://:hunter2@::1", "IPV6"),
        ("redis://:hunter2@a..b", "host"),
        ("redis+cluster://:hunter2@a,,b", "host"),
        ("redis://:hunter2@a,b", "several hosts"),
        ("redis://:hunter2@a/games", "must be a number"),
        ("redis://a?pasword=hunter2", "options"),
        ("redis://:hunter2@a?max_connections=9", "options"),
        ("rediss://a?ssl_cert_reqs=hunter2", "options"),
        ("redis+cluster://:hunter2@a/1", "only database 0"),
        ("redis+sentinel://:hunter2@a", "primary's name"),
    ],
)
def test_a_bad_url_gets_one_line_and_no_password(url, cause):
    with pytest.raises(Unavailable, match=cause) as error:
        parse(url, 1)
    assert "hunter2" not in str(error.value)
    assert "\n" not in str(error.value)


def test_ipv6(make_api, tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on loopback")
    with RedisServer(tmp_path, "--bind", "127.0.0.1", "::1") as server:
        assert make_api(redis_url=f"redis://[::1]:{server.port}").create().roll()


def test_a_url_of_the_wrong_kind_is_told_so(tmp_path):
    with SentinelGroup(tmp_path, **STEADY) as group:
        primary, replica = group.primaries()[0], group.replicas()[0]
        for url, cause in [
            (group.sentinel.url, "That is a Sentinel"),
            (group.url + "x", "No sentinel knows a primary of that name"),
            (primary.url.replace("://", "+cluster://"), "cluster support disabled"),
            (primary.url.replace("://", "+sentinel://") + "/ludo", "refused SENTINEL"),
        ]:
            assert cause in findings(url)[1][0]
        assert "is a replica" in str(findings(replica.url)[0])
        assert "fewer replicas" in str(findings(group.url, wait_for_replicas=2))
        assert "fewer replicas" not in str(findings(group.url, wait_for_replicas=1))


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A throwaway CA, and its certificate for 127.0.0.1."""
    folder = tmp_path_factory.mktemp("tls")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for rest in (
        "-subj /CN=ca -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=redis -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        run(*new.split(), *rest.split(), cwd=folder)
    return folder


@pytest.mark.parametrize("kind", [RedisServer, Cluster, SentinelGroup])
def test_tls_and_passwords(kind, tls, make_api, tmp_path):
    extra = {"sentinel_password": "another&" + PASSWORD, **STEADY} if kind is SentinelGroup else {}
    with kind(tmp_path, password=PASSWORD, tls=tls, **extra) as redis:
        url = redis.url
        for wrong, cause in [
            (url.replace("hunter2", "hunter2x", 1), "password"),
            ("hunter2x".join(url.rsplit("hunter2", 1)), "password"),
            (url.replace("ssl_ca_certs=", "client_name="), "certificate verify failed"),
            (url.replace("127.0.0.1", "127.1"), "mismatch"),
        ]:
            found = findings(wrong)
            assert cause in found[1][0]
            assert "hunter2" not in str(found)

        if kind is not RedisServer:  # one host that is down is no hindrance
            url = url.replace("@", f"@127.0.0.1:{free_port()},", 1)
        assert make_api(redis_url=url, redis_timeout_seconds=PATIENCE).create().roll()


def test_a_cluster_that_announces_addresses_its_certificate_lacks(tls, without_loops, tmp_path):
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis"
    new += f" -keyout key.pem -out cert.pem -CA {tls}/ca.pem -CAkey {tls}/ca.key"
    new += " -addext basicConstraints=CA:FALSE"
    run("openssl", *new.split(), "-addext", "subjectAltName=DNS:localhost", cwd=tmp_path)
    with Cluster(tmp_path, tls=tls) as cluster:
        for server in cluster.servers:
            files = ("tls-cert-file", tmp_path / "cert.pem", "tls-key-file", tmp_path / "key.pem")
            server.client.config_set(*map(str, files))
        for url in (cluster.url, cluster.servers[0].url):
            url = url.replace("127.0.0.1", "localhost")
            assert "IP address mismatch" in findings(url, allow_data_loss=True)[1][0]
            for mended in (
                f"{url}&ssl_check_hostname=false",
                url.split("?")[0] + "?ssl_cert_reqs=none",
            ):
                assert findings(mended, allow_data_loss=True)[1] == []
                api = without_loops(SimpleNamespace(url=mended), redis_timeout_seconds=PATIENCE)
                assert api.create().roll()


def test_a_real_service_streams_over_tls_and_prints_no_password(tls, tmp_path):
    with SentinelGroup(
        tmp_path, password=PASSWORD, sentinel_password=PASSWORD, tls=tls, **STEADY
    ) as redis:
        env = {"LUDO_REDIS_URL": redis.url, "LUDO_REDIS_TIMEOUT_SECONDS": str(PATIENCE)}
        with Service(env=env) as service:
            table = Api(service.url).create()
            with Stream(table.api, table.id, after=0) as stream:
                for _ in range(3):
                    table.step()
                    stream.until(table.game["version"])
            assert stream.events == table.events()
        assert "hunter2" not in service.output()
