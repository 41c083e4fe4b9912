"""One exchange. The stubbed resolver knows loopback only, where 127.0.0.2 plays the forbidden."""

import socket
import threading
from contextlib import closing
from ipaddress import ip_network

import pytest

from ludo.webhooks.http_client import HttpClient, Undelivered
from tests.support.receiver import SILENCE, Drip
from tests.support.waiting import wait_until

GOOD, FORBIDDEN = "127.0.0.1", "127.0.0.2"
CLOSING = b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"


@pytest.fixture(autouse=True)
def answers(monkeypatch):
    """What `localhost` resolves to, look-up by look-up. The last answer stays."""
    answers, real = [[GOOD]], socket.getaddrinfo

    def resolve(host, port, *args, **options):
        if host == GOOD:  # other tests' workers, on their way to Redis
            return real(host, port, *args, **options)
        if host != "localhost":
            raise socket.gaierror
        found = answers.pop(0) if answers[1:] else answers[0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (ip, port)) for ip in found]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return answers


def courier(port, seconds=10, host="localhost"):
    # With loopback's own name, even a dial that skipped the stub would stay on this machine.
    return closing(HttpClient(f"http://{host}:{port}/in?a=1#b", [ip_network(GOOD)], seconds))


def post(line):
    return line.post(b"{}", {}).status


def test_only_an_allowed_address_is_dialled(receiver, answers):
    good = receiver()
    forbidden = receiver(host=FORBIDDEN, port=good.port)
    answers[:] = [[FORBIDDEN], [FORBIDDEN, GOOD]]
    with courier(good.port) as line:
        with pytest.raises(Undelivered, match="not public"):
            post(line)
        assert post(line) == 204
    [seen] = good.seen
    assert (seen.path, seen.headers["Host"]) == ("/in?a=1", f"localhost:{good.port}")
    assert forbidden.seen == []


def test_a_name_that_resolves_otherwise_the_second_time_is_checked_again(receiver, answers):
    good = receiver(lambda _: CLOSING)
    forbidden = receiver(host=FORBIDDEN, port=good.port)
    answers[:] = [[GOOD], [FORBIDDEN]]
    with courier(good.port) as line:
        assert post(line) == 200
        with pytest.raises(Undelivered, match="not public"):
            post(line)
    assert (len(good.seen), forbidden.seen) == (1, [])


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(receiver, status):
    target = receiver()
    reply = f"HTTP/1.1 {status} -\r\nLocation: {target.url}\r\nContent-Length: 0\r\n\r\n".encode()
    with courier(receiver(lambda _: reply).port) as line:
        assert post(line) == status
    assert target.seen == []


@pytest.mark.parametrize("answer", [SILENCE, Drip()], ids=["silent", "dripping"])
def test_the_time_limit_covers_the_whole_exchange(receiver, answer):
    slow = receiver(lambda _: answer)
    with courier(slow.port, 0.5) as line, pytest.raises(Undelivered, match=r"within 0\.5 seconds"):
        post(line)
    if answer.drop:
        wait_until(lambda: slow.dropped, what="the courier to hang up")


def test_the_time_limit_covers_the_look_up(monkeypatch):
    over, resolve = threading.Event(), socket.getaddrinfo

    def stall(host, *args, **options):
        if host == "localhost":
            over.wait()
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", stall)
    with courier(1, 0.2) as line, pytest.raises(Undelivered, match=r"within 0\.2 seconds"):
        post(line)
    over.set()


def test_a_connection_is_used_again_and_replaced_after_a_timeout(receiver):
    answers = iter([204, 500, Drip(), 204])
    target = receiver(lambda _: next(answers))
    with courier(target.port, 2) as line:
        assert [post(line), post(line)] == [204, 500]
        with pytest.raises(Undelivered, match="No reply"):
            post(line)
        assert post(line) == 204
    assert [sent.peer == target.seen[0].peer for sent in target.seen] == [True, True, True, False]


def test_a_dripping_body_does_not_undo_a_success(receiver):
    slow = receiver(lambda _: Drip(CLOSING))
    with courier(slow.port, 2) as line:
        assert post(line) == 200
    wait_until(lambda: slow.dropped, what="the courier to hang up")


def test_a_malformed_header_does_not_put_the_url_in_the_log(receiver, caplog):
    odd = receiver(lambda _: b"HTTP/1.1 204 -\r\nno colon\r\n\r\n")
    with courier(odd.port) as line:
        assert post(line) == 204
    assert "/in?a=1" not in caplog.text


def test_an_endless_body_does_not_undo_a_success(receiver):
    endless = receiver(lambda _: Drip(CLOSING, b"z" * 8192))
    with courier(endless.port) as line:
        assert post(line) == 200
    wait_until(lambda: endless.dropped, what="the courier to hang up")


def test_a_heartbeat_that_fails_hangs_up(receiver):
    slow = receiver(lambda _: Drip())
    line = HttpClient(slow.url, [ip_network(GOOD)], 60, lambda: 1 / 0)
    with closing(line), pytest.raises(ZeroDivisionError):
        post(line)
    wait_until(lambda: slow.dropped, what="the courier to hang up")


@pytest.mark.parametrize(
    ("host", "answer", "why"),
    [
        ("localhost", b"hello\r\n", "not HTTP"),
        ("localhost", b"", "refused or broke"),
        ("other.localhost", 204, "not found"),
    ],
)
def test_a_failure_is_explained(receiver, host, answer, why):
    port = receiver(lambda _: answer).port
    with courier(port, host=host) as line, pytest.raises(Undelivered, match=why):
        post(line)
