"""Packed logs, short receipts and feed headers must change nothing that a caller sees."""

from functools import partial

import pytest

from ludo.context import Context
from ludo.game.commands import Proceed, Roll
from ludo.games.storage import log as stored_log
from ludo.games.storage import reading, writing
from ludo.games.transaction import GameTransaction
from ludo.settings import DAY
from ludo.store.transaction import LostRace
from tests.support.client import new_app, ok, refused
from tests.support.stored import game_key, log_key

SHORT_GAME = {"rules": {"preset": "points"}, "test": {"seed": "packed"}}


@pytest.fixture
def ended(stopped):
    table = stopped.create(seats=2, **SHORT_GAME)
    table.first_roll = table.roll(key="first")
    stopped.skip(1.5)
    table.play_out()
    return table


def is_packed(table):
    return table.api.redis.client.hexists(game_key(table.id), "log")


def all_that_shows(table):
    last = table.game["version"]
    paths = ["", "/record", "/board.svg?version=40", "?version=40", "/events"]
    paths += [f"/events?after={after}&limit=3" for after in (0, 7, last - 3, last - 1, last, 2**30)]
    replies = [table.api.get(table.path + path) for path in paths]
    return [(reply.status_code, reply.content, reply.headers.get("ETag")) for reply in replies]


@pytest.mark.parametrize("has_rematch", [False, True])
def test_a_packed_game_reads_as_before(stopped, ended, has_rematch):
    if has_rematch:
        ended.rematch(ended.tokens["red"])
    before = all_that_shows(ended)
    assert not is_packed(ended)
    stopped.wait(60)
    assert is_packed(ended)
    assert not stopped.redis.client.exists(log_key(ended.id))
    assert all_that_shows(ended) == before
    assert ended.roll(ended.tokens["red"], key="first") == ended.first_roll


def test_an_event_can_follow_a_packed_log_and_all_of_it_expires(stopped, ended):
    log, client = ended.events(), stopped.redis.client
    stopped.wait(60)
    rematch = ended.rematch(ended.tokens["red"])
    *earlier, last = ended.events()
    assert (earlier, last["seq"], last["rematch_id"]) == (log, len(log) + 1, rematch.id)
    page = ok(stopped.get(f"{ended.path}/events", after=len(log) - 1, limit=2))
    assert page["events"] == [log[-1], last]
    assert [key for key in client.keys("*") if client.pttl(key) < 0] == []


def test_packing_gives_way_to_a_change_made_meanwhile(stopped, ended, intercept):
    pack, attempts = stored_log.pack, []

    def pack_after_a_rematch(events):
        if not attempts:
            ended.rematch(ended.tokens["red"])
        attempts.append(events)
        return pack(events)

    intercept(stored_log, "pack", pack_after_a_rematch)
    log = ended.events()
    writing.pack(stopped.services.database, ended.id)
    *earlier, last = ended.events()
    assert (is_packed(ended), len(attempts)) == (True, 2)
    assert (earlier, last["type"]) == (log, "rematch_created")


def test_a_short_receipt_answers_for_24_hours_and_no_longer(stopped):
    table = stopped.create(seats=2, rules={"entry_rolls": [1, 2, 3, 4, 5, 6]})
    rolled = table.roll(key="kept")
    assert stopped.redis.client.keys("*:receipt:*") == []
    stopped.skip(DAY - 1)
    assert table.roll(key="kept") == rolled
    refused(table.send("roll", key="kept", salt="other"), "idempotency_key_reused")
    stopped.skip(3)
    refused(table.send("roll", key="kept"), "move_expected")


def test_a_feeds_headers_last_as_long_as_its_stream(stopped):
    key, client = new_app(stopped.redis.url)[1], stopped.redis.client
    table = stopped.create(key, seats=[{"external_id": "81"}, {}], **SHORT_GAME)
    table.play_out()
    [stream], headers = client.keys("*:items:*"), client.keys("*:feed-header:*")
    assert len(headers) == 2  # with and without the id
    assert all(DAY < client.ttl(header) <= client.ttl(stream) + 1 for header in headers)


@pytest.mark.parametrize("first", ["the idle copy", "the one with events"])
def test_a_key_has_one_answer_though_only_one_copy_had_anything_to_do(stopped, first):
    table = stopped.create(seats=2, test={})
    context, ref = Context(stopped.services, idempotency_key="k"), reading.ref(table.id)
    idle, busy = (GameTransaction(context, ref.shard, ref) for _ in range(2))
    commits = []
    for tx, command in ((idle, Proceed()), (busy, Roll(None))):
        tx.load()
        commits.append(partial(tx.commit, tx.apply(tx.game(), command).receipt))
    winner, loser = commits if first == "the idle copy" else commits[::-1]
    winner()
    with pytest.raises(LostRace):
        loser()
