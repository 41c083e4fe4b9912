import json
import socket
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from urllib.parse import quote, urlsplit
from uuid import uuid4

import pytest

from tests.support.client import Table, new_app, ok
from tests.support.logs import line_for, log_of
from tests.support.redis_server import free_port
from tests.support.waiting import wait_until


def send_raw(api, text):
    address = ("127.0.0.1", urlsplit(api.service.url).port)
    with socket.create_connection(address, timeout=30) as peer, peer.makefile("rb") as reply:
        peer.sendall(text.encode())
        return int(reply.readline().split()[1])


def test_a_request_has_one_line_under_the_id_in_its_reply(two_workers):
    table = two_workers.create()
    line = line_for(two_workers, table.send("move", piece=0))
    assert abs(datetime.fromisoformat(line["time"]) - datetime.now(UTC)) < timedelta(minutes=1)
    assert 0 < line["ms"] < 60_000
    assert line.items() >= {
        ("level", "info"),
        ("method", "POST"),
        ("route", "/v1/games/<game_id>/move"),
        ("game_id", table.id),
        ("status", 409),
        ("code", "roll_expected"),
    }


def test_the_callers_own_id_is_kept(two_workers):
    reply = two_workers.get("/nowhere", headers={"X-Request-Id": "trace-1.a_b"})
    assert line_for(two_workers, reply)["request_id"] == "trace-1.a_b"


@pytest.mark.parametrize("text", ['", "level": "EVIL', "EVIL%s%n{0}", "EVIL\xe9", "EVIL" * 17])
def test_hostile_text_reaches_no_line_and_no_header(two_workers, text):
    headers = dict.fromkeys(("X-Request-Id", "X-Forwarded-For"), text.encode("latin-1"))
    reply = two_workers.get("/v1/games/" + quote(f"\n\x1b[2J{text}"), headers=headers, q=text)
    assert line_for(two_workers, reply)["status"] >= 400
    assert "EVIL" not in f"{reply.headers} {two_workers.service.output()}"


@pytest.mark.parametrize(
    "head",
    [
        "GET / HTTP/1.1\r\nAuthorization Bearer {}",
        "GET / HTTP/1.1\r\nBearer {}: x",
        "GET /?token={}",
        "GET / {}",
    ],
)
def test_a_request_that_cannot_be_parsed_is_logged_without_its_text(two_workers, head):
    def complaints():
        return sum("Invalid request" in line["message"] for line in log_of(two_workers))

    secret, before = f"key_{uuid4().hex}", complaints()
    assert send_raw(two_workers, head.format(secret) + "\r\n\r\n") == 400
    assert complaints() == before + 1
    assert secret not in two_workers.service.output().lower()


def test_no_secret_is_logged(two_workers, private_redis):
    api, key, once = two_workers, new_app(private_redis.url)[1], str(uuid4())
    url = f"http://127.0.0.1:{free_port()}/{(in_url := uuid4().hex)}"
    webhook = ok(api.post("/v1/webhooks", {"url": url}, key), 201)
    player = ok(api.post("/v1/players", {"external_id": "81"}, key), 201)["player_token"]
    # Some clients send one UUID as both.
    both = {"key": once, "headers": {"X-Request-Id": once}}
    table = Table(
        api, ok(api.post("/v1/games", {"seats": [{}, {"kind": "open"}]}, key, **both), 201)
    )
    table.join(token=player)
    table.roll()
    secrets = [key, once, in_url, player, webhook["secret"], table.created["join_code"]]
    secrets += [table.host, *table.tokens.values(), api.metrics_token]
    for secret in secrets:
        api.get(f"/v1/games/{quote(secret, safe='')}", secret, token_in_query=secret)
    api.get(table.path, key, headers={"X-Request-Id": key})
    path = f"/v1/webhooks/{webhook['id']}"
    wait_until(lambda: ok(api.get(f"{path}/deliveries", key))["items"], what="a failed delivery")
    api.request("DELETE", path, key)

    said = json.dumps(log_of(api))
    assert table.id in said
    assert [secret for secret in secrets if secret in said] == []


def test_a_line_names_the_app_and_the_player_behind_any_credential(two_workers, private_redis):
    api, (app_id, key) = two_workers, new_app(private_redis.url)
    player = api.sign_in(key, external_id="81")
    table = api.create(key, seats=[{"external_id": "81"}, {}])

    def named(token):
        line = line_for(api, api.post(f"{table.path}/move", {"piece": 0}, token))
        return line.get("app_id"), line.get("player_id")

    assert [named(token) for token in (key, table.host, table.tokens["yellow"])] == [
        (app_id, None)
    ] * 3
    assert named(player["token"]) == named(table.tokens["red"]) == (app_id, player["id"])
    assert named(None) == named(key[:-1]) == named("seat_unknown") == (None, None)
    ok(api.patch(f"/v1/players/{player['id']}", {"banned": True}, key))
    line = line_for(api, api.post("/v1/games", {}, player["token"]))
    assert (line["status"], line["player_id"]) == (403, player["id"])


def test_a_429_names_the_allowance_and_a_hash_of_its_caller(two_workers):
    def guess_until_refused(address):
        for _ in range(100):
            reply = two_workers.post(
                "/v1/games/join", {"join_code": "33333333"}, headers={"X-Forwarded-For": address}
            )
            line = line_for(two_workers, reply)
            if reply.status_code == 429:
                return line["allowance"], line["caller"]
            assert not line.keys() & {"allowance", "caller"}
        raise AssertionError("No guess was refused.")

    for address in ("203.0.113.28", "203.0.113.29"):
        hashed = sha256(address.encode()).hexdigest()[:6]
        assert guess_until_refused(address) == ("wrong_codes_per_minute", hashed)
        assert address not in two_workers.service.output()
