"""Streams and long polls when Redis lets them down."""

from contextlib import ExitStack, contextmanager

import pytest

from ludo.games.storage import writing
from ludo.store import codec, listeners
from tests.support.client import ok, refused
from tests.support.games import BOT, await_subscribers, duel, long_poll, through
from tests.support.stored import game_channel, game_key, log_key
from tests.support.stream import Stream, is_turned_away
from tests.support.waiting import wait_until


@contextmanager
def unannounced(monkeypatch):
    """What this process commits is published where nobody listens."""
    with monkeypatch.context() as patch:
        patch.setattr(writing, "channel", lambda _, game_id: game_key(game_id) + ":unheard")
        yield


def settled(stream, table):
    """Past the read that follows a new subscription, which would find any change by itself."""
    stream.message()
    table.step()
    stream.until(table.game["version"])
    return stream


def test_what_happened_while_the_subscription_was_broken_arrives(
    unaided, frail_redis, without_loops, monkeypatch
):
    table, polled = (duel(without_loops(frail_redis)) for _ in range(2))
    poll = long_poll(unaided, frail_redis, polled)
    with Stream(unaided, table.id, after=0) as stream:
        settled(stream, table)
        with unannounced(monkeypatch):
            table.step()
            rolled = polled.roll()
        assert frail_redis.client.client_kill_filter(_type="pubsub") == 1
        stream.until(table.game["version"])
        table.step()
        stream.until(table.game["version"])
    assert stream.events == table.events()
    assert ok(poll.result())["events"] == rolled


def test_a_new_subscription_leaves_connections_for_requests(unaided, frail_redis, without_loops):
    player, redis = without_loops(frail_redis), frail_redis.client
    tables = [duel(player) for _ in range(70)]
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(unaided, table.id, after=0)) for table in tables]
        before = len(redis.client_list())
        redis.client_kill_filter(_type="pubsub")
        await_subscribers(frail_redis, tables[0], 1)
        for table, stream in zip(tables, streams, strict=True):
            table.roll()
            stream.until(table.game["version"])
        # A pool keeps every connection that it has needed at once. The sweepers may add a few.
        assert len(redis.client_list()) <= before + listeners.READS_AT_ONCE + 4


def test_a_listener_that_keeps_up_needs_no_read_and_one_that_does_not_misses_nothing(
    unaided, frail_redis, without_loops, monkeypatch
):
    def log_reads():
        return frail_redis.client.info("commandstats")["cmdstat_lrange"]["calls"]

    table = duel(without_loops(frail_redis))
    with Stream(unaided, table.id, after=0) as stream:
        await_subscribers(frail_redis, table, 1)
        settled(stream, table)
        before = log_reads()
        for _ in range(10):
            events = table.step()
            message = stream.message()
            assert message["events"] == events
        assert log_reads() == before
        assert message["game"] == ok(unaided.get(table.path))

        with unannounced(monkeypatch):
            table.step()
        table.step()
        stream.until(table.game["version"])
    assert stream.events == table.events()


@pytest.mark.parametrize("message", [b"", b"\xc1", codec.encode([b"99", b"", []])])
def test_news_that_cannot_be_read_only_says_to_look(
    unaided, frail_redis, without_loops, monkeypatch, message
):
    table = duel(without_loops(frail_redis))
    with Stream(unaided, table.id, after=0) as stream:
        settled(stream, table)
        with unannounced(monkeypatch):
            events = table.step()
        frail_redis.client.spublish(game_channel(table.id), message)
        assert stream.message()["events"] == events


def test_a_dropped_message_is_made_up_for(hurried, redis_server, without_loops, monkeypatch):
    table, polled = (duel(without_loops(redis_server)) for _ in range(2))
    poll = long_poll(hurried, redis_server, polled)
    with Stream(hurried, table.id, after=0) as stream:
        settled(stream, table)
        for _ in range(2):
            with unannounced(monkeypatch):
                table.step()
            # That a newcomer has seen the change must not hide it from those who have not.
            with Stream(hurried, table.id) as newcomer:
                newcomer.message()
                stream.until(table.game["version"])
    assert stream.events == table.events()
    with unannounced(monkeypatch):
        rolled = polled.roll()
    assert ok(poll.result())["events"] == rolled


def test_an_open_stream_follows_a_game_that_a_failover_rewinds(hurried, redis_server):
    table, redis = duel(hurried), redis_server.client
    earlier = through(hurried, table)
    copy = {key: redis.dump(key) for key in (game_key(table.id), log_key(table.id))}
    with Stream(hurried, table.id) as stream:
        settled(stream, table)
        with redis.pipeline() as rewind:
            for key, value in copy.items():
                rewind.restore(key, 60_000, value, replace=True)
            rewind.execute()
        assert stream.message() == {"game": earlier.fetch(), "events": []}
        events = earlier.roll(salt="another history")
        assert stream.message()["events"] == events


def test_a_stream_hears_of_an_action_that_a_failover_made_happen_again_later(
    hurried, redis_server, without_loops, monkeypatch
):
    table, redis = duel(without_loops(redis_server)), redis_server.client
    again = through(table.api, table)
    copy = {key: redis.dump(key) for key in (game_key(table.id), log_key(table.id))}
    with Stream(hurried, table.id) as stream:
        settled(stream, table)
        # Kept from seeing the game in between, which would tell it of the rewind.
        (worker,) = hurried.process.children()
        worker.suspend()
        try:
            for key, value in copy.items():
                redis.restore(key, 60_000, value, replace=True)
            with unannounced(monkeypatch):
                again.step()
        finally:
            worker.resume()
        assert again.game["version"] == table.game["version"]
        assert stream.message() == {"game": again.fetch(), "events": []}


def test_a_write_with_no_event_sends_no_message(hurried):
    table = duel(hurried)
    with Stream(hurried, table.id) as stream:
        settled(stream, table)
        assert table.act("resume", table.tokens["red"]) == []
        assert table.step() == stream.message()["events"]


def test_streams_of_games_that_expire_or_cannot_be_read_end(hurried, redis_server):
    redis = redis_server.client
    harms = [
        lambda key: redis.set(key, "text"),
        redis.delete,
        lambda key: redis.hset(key, mapping={"format": codec.FORMAT + 1, "revision": "newer"}),
    ]
    for harm in harms:
        table = duel(hurried)
        with Stream(hurried, table.id) as one, Stream(hurried, table.id) as other:
            settled(one, table)
            other.until(table.game["version"])
            harm(game_key(table.id))
            assert one.rest() == other.rest() == []
        redis.delete(game_key(table.id))


def test_while_redis_is_down_new_streams_are_told_to_retry_and_open_ones_wait(unaided, frail_redis):
    table = duel(unaided, clock={"seconds": 600})
    with Stream(unaided, table.id, after=0) as stream:
        settled(stream, table)
        frail_redis.stop()
        try:
            assert is_turned_away(unaided, table.id)
            refused(unaided.get(f"{table.path}/events", wait=60), "unavailable")
        finally:
            frail_redis.start()
        wait_until(lambda: unaided.get(table.path).is_success)
        table.step()
        stream.until(table.game["version"])
    assert stream.events == table.events()

    paced = unaided.create(seats=[BOT, {}], bot_delay_ms=10, test={"position": {"red": [0] * 4}})
    assert wait_until(lambda: paced.fetch()["version"] > paced.game["version"], what="a timer")
