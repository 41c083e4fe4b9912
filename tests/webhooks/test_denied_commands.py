"""Redis does not roll a script back, so each step must be made whole or not at all."""

import re
from contextlib import closing

import pytest

from ludo.store import keys, scripts
from ludo.store.queues import Job
from ludo.store.redis.database import Database
from ludo.webhooks.model import Subject
from ludo.webhooks.storage import DeliveryCursor, DeliveryStore, Move, Retry
from tests.support.redis_server import RedisServer

CURSOR = DeliveryCursor(0, "app", "wh")
UNREAD, HELD = Job(0, CURSOR.name), Job(0, CURSOR.held_name)
RETRY = Retry("1-0", 1)
FIRST, SECOND = (Job(0, RETRY._replace(attempts=n).job_name(CURSOR)) for n in (1, 2))
STEPS = [
    lambda store: store.pass_failed(UNREAD, Move("0-0", "1-0", 1), Subject("game", "rolled"), 9),
    lambda store: store.pass_unsent(UNREAD, Move("1-0", "2-0", 1), "1-0"),
    lambda store: store.pass_unsent(UNREAD, Move("2-0", "3-0", 1), "1-0", probed=True),
    lambda store: store.rest(UNREAD, 0),
    lambda store: store.rest(HELD, 0),
    lambda store: store.put_off(FIRST, 10**6),
    lambda store: store.repeat_retry(FIRST, RETRY, 9),
    lambda store: store.end_retry(SECOND, delivered=True),
    lambda store: store.pass_unsent(HELD, Move("1-0", "2-0", 1), "1-0"),
    lambda store: store.pass_delivered(HELD, Move("2-0", "3-0", 1)),
    lambda store: store.pass_delivered(HELD, Move("1-0", "2-0", 1)),
    lambda store: store.rest(HELD, 0),
]
COMMANDS = sorted(set(re.findall(r"(?:call|plan)\('(\w+)'", scripts.DELIVERY.source.decode())))
KEYS = ["deliveries", "lanes:app", "backlog", "feed:app", "failures:wh", "held:wh"]
DENIALS = {command: ["~*", f"-{command}"] for command in COMMANDS} | {
    key: [f"%R~*{key}", *(f"~*{other}" for other in KEYS if other != key)] for key in KEYS
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("acl")) as server:
        yield server


@pytest.mark.parametrize("denied", DENIALS)
def test_a_refused_step_changes_nothing(denied, server):
    client = server.client

    def allow(*rules):
        client.execute_command("ACL", "SETUSER", "default", "resetkeys", "+@all", *rules)

    def contents():
        return {key: client.dump(key) for key in client.keys("*")}

    client.flushall()
    client.hset(keys.delivery_cursors(0, "app"), CURSOR.name, "0-0")
    refusals = 0
    with closing(Database(server.url, 5)) as database:
        store = DeliveryStore(database)
        for step in STEPS:
            before = contents()
            allow(*DENIALS[denied])
            try:
                step(store)
            except Exception:  # the kind differs with the command and with Redis's version
                refusals += 1
                allow("~*")
                assert contents() == before
                step(store)
            allow("~*")
    assert refusals
    assert list(contents()) == [keys.delivery_cursors(0, "app").encode()]
