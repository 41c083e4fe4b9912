"""Deleting an app. What is left in Redis is compared with what was there before the app."""

import re
import subprocess
from contextlib import suppress
from itertools import count
from uuid import uuid4

import pytest

from ludo.admin.app_deletion import delete_app
from ludo.apps import usecases as apps
from ludo.errors import Invalid
from ludo.schemas.json import timestamp
from ludo.store import cache
from tests.cli.helpers import ludo
from tests.players.helpers import READ, Killed
from tests.support.client import ok, refused
from tests.support.parlour import RANKED, Parlour
from tests.support.records import OPEN
from tests.support.service import LUDO, environment
from tests.support.stored import game_key
from tests.support.waiting import wait_until

STAKE = {"stake": "the same for both apps, and too long to be stored with each header"}
# They expire within a day, and hold only hashes. A player's receipt has no subject in the clear.
OPAQUE = re.compile(rb":(fingerprint|claimants|allowance|receipt):[0-9a-f]+$")
ANY_ID = re.compile(rb"(?:app|game|player|wh)_[0-9]{2}[a-z2-7]{24}")
WRITES = {"EVALSHA", "EVAL", "UNLINK", "DEL", "ZREM", "HDEL"}


@pytest.fixture(autouse=True)
def short_cache(monkeypatch):
    monkeypatch.setattr(cache, "SECONDS", 0.05)


def busy_app(api, redis, word):
    """With every kind of key. `word` is in all its text."""
    app = Parlour(api, redis.url, queues={"ranked": RANKED, "trio": {"seat_count": 3}})
    key, hook = app.key, {"url": f"https://{word}.example/", "event_types": ["game_expired"]}
    ok(api.post("/v1/webhooks", hook, key, "hook"), 201)
    asha, ben, chen, dara = app.players(*(f"{word} {n}" for n in range(4)))
    guest = api.sign_in(None, str(uuid4()), app_id=app.id, name=word)
    for _ in range(2):
        (rated := app.seat(asha, ben, chen, metadata=STAKE)).roll(key="roll")
        for loser in (ben, chen):
            rated.act("resign", loser["token"], key="resign")
    api.delete(rated.path, key)  # which leaves its ledger, its receipts and its feed items
    app.seat(asha, dara, metadata={word: word * 30}).roll()
    api.seek(asha["token"], queue="trio", party_size=2)
    body = {"seats": [{}, OPEN], "listed": True}
    ok(api.post("/v1/games", body, guest["token"], "create"), 201)
    ok(api.post("/v1/players/me/blocks", {"player_id": ben["id"]}, asha["token"], "block"), 201)
    ban = {"banned": True, "ban_reason": word, "banned_until": timestamp(4 * 10**12)}
    ok(api.patch(f"/v1/players/{ben['id']}", ban, key, "ban"))
    api.delete("/v1/players/me", chen["token"])
    api.create(key, seats=[{"external_id": f"{word} late"}, {}])
    ok(api.post(f"/v1/players/{api.sign_in(key)['id']}/link", {"external_id": f"{word} late"}, key))
    ok(api.patch("/v1/app", {"emotes": [word]}, key, "edit"))
    app.asha = asha
    return app


def contents(client):
    return {key: sorted(READ[client.type(key)](client, key)) for key in client.scan_iter()}


def assert_as_before(client, before):
    after = contents(client)
    [names] = (key for key in before if key.endswith(b":app-names"))  # whose revision is new
    changed = {key for key in before if after.get(key) != before[key]}
    added = {key for key in after.keys() - before.keys() if not OPAQUE.search(key)}
    assert (changed, added) == ({names}, set())
    assert all(client.ttl(key) > 0 for key in after.keys() - before.keys())
    text, earlier = (b" ".join(b" ".join([k, *v]) for k, v in d.items()) for d in (after, before))
    assert set(ANY_ID.findall(text)) == set(ANY_ID.findall(earlier))
    assert b"doomed" not in text


def test_nothing_of_it_is_left_and_no_other_app_is_touched(without_loops, own_redis):
    api = without_loops(own_redis)
    other = busy_app(api, own_redis, "other")
    api.create(seats=[{}, OPEN])
    before = contents(own_redis.client)
    doomed = busy_app(api, own_redis, "doomed")
    assert len(contents(own_redis.client)) > 1.5 * len(before)
    list(delete_app(api.services, doomed.id))
    assert_as_before(own_redis.client, before)
    for token in (doomed.key, doomed.asha["token"]):
        refused(api.get("/v1/games", token), "unauthorized")
    assert [app.id for app in apps.list_all(api.services)] == [other.id]
    assert STAKE in [item.get("metadata") for item in other.feed("rolled")]


def test_it_can_be_killed_before_any_write_and_run_again(stopped, monkeypatch):
    client, database = stopped.redis.client, stopped.services.database
    busy_app(stopped, stopped.redis, "other")
    before = contents(client)
    doomed = busy_app(stopped, stopped.redis, "doomed")
    saved = [(key, max(client.pttl(key), 0), client.dump(key)) for key in client.scan_iter()]
    monkeypatch.setattr(apps.Transaction, "send", lambda *_: None)  # closing cursors is 64 writes
    send = database.send

    def delete_until(last_write):
        writes = count()

        def send_or_die(server, commands):
            if WRITES & {command[0] for command in commands} and next(writes) == last_write:
                raise Killed
            return send(server, commands)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(database, "send", send_or_die)
            list(delete_app(stopped.services, doomed.id))
            return True

    for last_write in count():
        client.flushall()
        pipeline = client.pipeline(transaction=False)
        for arguments in saved:
            pipeline.restore(*arguments)
        pipeline.execute()
        if delete_until(last_write):
            break
        list(delete_app(stopped.services, doomed.id))
        assert_as_before(client, before)
    assert last_write > 8


def test_another_apps_text_that_names_it_is_left_alone(stopped):
    doomed, other = (Parlour(stopped, stopped.redis.url) for _ in range(2))
    table = stopped.create(doomed.key, seats=2)
    mimics = other.players(doomed.id, table.id)
    copy = other.seat(*mimics, metadata={"app": doomed.id, "game": table.id})
    copy.act("resign", mimics[0]["token"])
    stopped.delete("/v1/players/me", mimics[0]["token"])  # whose job stays queued
    client = stopped.redis.client

    def others():
        mine = (doomed.id.encode(), table.id.encode(), b"app-names")
        kept = {k: v for k, v in contents(client).items() if not any(m in k for m in mine)}
        kept = {k: [part for part in v if part != mine[1]] for k, v in kept.items()}
        return {key: parts for key, parts in kept.items() if parts}

    before = others()
    list(delete_app(stopped.services, doomed.id))
    assert others() == before


def test_a_game_that_cannot_be_read_goes_too(stopped):
    Parlour(stopped, stopped.redis.url)
    before = contents(stopped.redis.client)
    doomed = Parlour(stopped, stopped.redis.url)
    table = doomed.match(*doomed.players("doomed"))
    stopped.redis.client.hset(game_key(table.id), "state", "doomed")
    list(delete_app(stopped.services, doomed.id))
    assert_as_before(stopped.redis.client, before)


def test_an_unfinished_deletion_cannot_be_undone_by_a_new_key(stopped):
    doomed = Parlour(stopped, stopped.redis.url)
    next(delete_app(stopped.services, doomed.id))
    with pytest.raises(Invalid, match="being deleted"):
        apps.rotate(stopped.services, doomed.id)
    assert [app.status for app in apps.list_all(stopped.services)] == ["deleting"]


def test_the_command_is_killed_while_bots_play_and_then_finishes(make_api, own_redis):
    api, store = make_api(redis_url=own_redis.url), ("--redis-url", own_redis.url)
    doomed = busy_app(api, own_redis, "doomed")
    bots = {"seats": [{"kind": "bot"}] * 4, "bot_delay_ms": 50}
    watched, *_ = (api.create(doomed.key, **bots) for _ in range(10))
    command = ["apps", "delete", doomed.id, "--yes", *store]
    with subprocess.Popen([*LUDO, *command], env=environment(), stderr=subprocess.PIPE) as first:
        wait_until(lambda: api.get("/v1/app", doomed.key).status_code == 401, 60)
        first.kill()
    assert "deleting" in ludo("apps", "list", *store).stdout
    second = ludo(*command)
    assert (second.returncode, second.stdout) == (0, "")
    refused(api.get(watched.path), "not_found")
    left = {key.rpartition(b":")[2] for key in contents(own_redis.client) if not OPAQUE.search(key)}
    assert left - {b"barrier"} == {b"format", b"app-names"}
