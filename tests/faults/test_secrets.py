from uuid import uuid4

from ludo.games import transaction
from tests.support.client import Api, Table, ok, refused
from tests.support.service import Service


def test_no_credential_or_live_secret_is_logged_shown_or_stored(own_redis, tmp_path):
    with Service("--redis-url", own_redis.url) as service:
        api, create_key, roll_key = Api(service.url), str(uuid4()), str(uuid4())
        table = Table(api, ok(api.post("/v1/games", key=create_key), 201))
        shown = [
            table.send("roll", key=roll_key),
            table.send("roll", table.host),
            table.send("move", key=roll_key, piece=9),
            api.post(f"{api.create().path}/roll", token=table.host),
            api.get(table.path, table.host),
            api.get(f"{table.path}/events"),
        ]
        own_redis.stop()
        shown.append(table.send("roll", key=roll_key))
        own_redis.start()
        table.act("abort", table.host)
        service.stop()

    credentials = [table.host, *table.tokens.values(), create_key, roll_key]
    said = service.output() + "".join(f"{reply.headers} {reply.text}" for reply in shown)
    # Which of the two depends on how lately the worker had used its connection.
    assert "Redis cannot be reached" in said or "Redis did not answer" in said
    assert [s for s in (*credentials, table.game["dice"]["secret"]) if s in said] == []
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*.aof"))
    assert table.id.encode() in stored
    assert [c for c in (*credentials, create_key.replace("-", "")) if c.encode() in stored] == []


def test_a_fault_in_the_service_is_logged_and_not_shown(api, intercept, caplog):
    def break_down(*arguments):
        raise RuntimeError(arguments)

    table = api.create(test={"seed": "s"})
    intercept(transaction, "advance", break_down)
    assert "RuntimeError" not in refused(table.send("roll"), "internal_error")["detail"]
    assert "RuntimeError" in caplog.text
    assert "Dice(<secret>)" in caplog.text
