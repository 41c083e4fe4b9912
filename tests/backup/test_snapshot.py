"""A backup is of one moment. The tests write between its steps, so no race is left to chance."""

from itertools import count

import pytest

from ludo.backup import primaries
from ludo.backup.parts import Entries
from ludo.backup.reading import Reader
from ludo.backup.snapshot import Snapshot, TooBusy
from ludo.store.errors import Unavailable
from tests.backup.helpers import contents, counts, database_of, fill, put_every_kind, rated_game
from tests.support.parlour import Parlour
from tests.support.redis_groups import ask
from tests.support.redis_server import free_port
from tests.support.waiting import wait_until


def frames_of(redis, meanwhile=lambda: None):
    frames = []
    with database_of(redis) as database:
        for parts in Snapshot(database, longest_pause=30).parts():
            frames.append(parts)
            meanwhile()
    return frames


def once(*changes):
    """One at each step."""
    left = iter(changes)
    return lambda: next(left, lambda: None)()


def test_every_kind_of_key_comes_back_and_other_programs_keys_stay_out(source, target):
    put_every_kind(source.client)
    expected = contents(source)
    source.client.set("other:key", "theirs")
    fill(target, frames_of(source))
    assert contents(target) == expected


@pytest.mark.parametrize("is_naive", [False, True], ids=["snapshot", "plain scan"])
def test_rated_games_that_finish_meanwhile_count_once_everywhere(
    source, target, without_loops, monkeypatch, is_naive
):
    parlour = Parlour(without_loops(source), source.url)
    players = parlour.players(*"abcdefgh")
    tables = [rated_game(parlour, [players[n % 8], players[(n + 1) % 8]]) for n in range(30)]
    monkeypatch.setattr(primaries, "KEYS_AT_ONCE", 10)
    left = iter(tables)

    def finish_one():
        if not is_settling and (table := next(left, None)):
            table.act("resign")

    def settle(snapshot, real=Snapshot._settle):
        nonlocal is_settling
        is_settling = True
        return iter(()) if is_naive else real(snapshot)

    is_settling = False
    monkeypatch.setattr(Snapshot, "_settle", settle)
    fill(target, frames_of(source, finish_one))
    [expected] = counts(parlour, players)
    assert sum(expected) >= 2 * 10
    assert (contents(target) == contents(source)) is not is_naive
    parlour.api = without_loops(target)
    restored = counts(parlour, players)
    assert len(restored) > 1 if is_naive else restored == {expected}


def test_keys_that_go_come_or_change_their_kind_in_the_middle_of_being_read(source, target):
    put_every_kind(client := source.client)

    def upheaval():
        client.set("ludo:{2}:long-1200", "was a hash")
        client.ltrim("ludo:{3}:long-1200", 700, -1)
        client.delete("ludo:{4}:long-1200", "ludo:{1}:empty", "ludo:{5}:long-1200")
        client.rpush("ludo:{5}:long-1200", "was a stream")
        client.persist("ludo:{1}:text")
        client.set("ludo:{9}:new", "")

    fill(target, frames_of(source, once(upheaval)))
    assert contents(target) == contents(source)


def test_a_stream_is_read_on_from_where_it_was_and_outlives_its_first_expiry(source, target):
    client, key = source.client, "ludo:{1}:items"
    for n in range(1, 6):
        client.xadd(key, {"n": n}, id=n)
    frames = frames_of(source, once(lambda: client.xadd(key, {"n": 6}, 6, None, False, minid=3)))
    first, second = (part for parts in frames for part in parts if isinstance(part, Entries))
    assert (len(first.entries), len(second.entries)) == (5, 1)
    first.expires_at = 1
    fill(target, frames)
    assert contents(target) == contents(source)
    assert target.client.xlen(key) == 4


def test_a_key_that_has_expired_by_the_restore_is_left_out_whole(source, target):
    source.client.rpush("ludo:{1}:log", *range(1200))
    source.client.expire("ludo:{1}:log", 1000)
    frames = frames_of(source)
    for part in (part for parts in frames for part in parts):
        part.expires_at = part.expires_at and 1
    fill(target, frames)
    assert contents(target) == {}


def test_writes_that_never_stop_wait_for_the_last_round(source, target, intercept):
    """A write is sent during each read, so only a pause can end the rounds."""
    source.client.set("ludo:{1}:count", 0)
    real, sent = Reader.read, count(1)
    writer = source.client.connection_pool.get_connection()

    def read(reader, keys):
        nonlocal last
        yield from real(reader, keys)
        writer.send_command("SET", "ludo:{1}:count", last := next(sent))
        wait_until(lambda: writer.can_read() or source.client.info()["blocked_clients"])
        if writer.can_read():
            writer.read_response()

    last = None
    intercept(Reader, "read", read)
    fill(target, frames_of(source))
    assert target.client.get("ludo:{1}:count") == b"%d" % (last - 1)
    assert writer.can_read(10)  # well before the pause would have ended by itself


def test_it_fails_if_every_pause_ends_too_soon(source, intercept):
    source.client.set("ludo:{1}:count", 0)
    real = Reader.read

    def read(reader, keys):
        yield from real(reader, keys)
        source.client.incr("ludo:{1}:count")  # which returns once the pause has run out

    intercept(Reader, "read", read)
    with database_of(source) as database, pytest.raises(TooBusy, match=r"0\.01 s, in 5 tries"):
        list(Snapshot(database, longest_pause=0.01).parts())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["FLUSHALL"], "emptied"),
        (["CLIENT", "KILL", "TYPE", "pubsub"], "connection to Redis was lost"),
        (["CLIENT", "KILL", "TYPE", "normal"], "connection to Redis was lost"),
        (["REPLICAOF", "127.0.0.1", free_port()], "replica"),
    ],
)
def test_it_fails_if_it_may_have_missed_a_change(source, command, cause):
    put_every_kind(source.client)
    with pytest.raises(Unavailable, match=cause):
        frames_of(source, once(lambda: ask(source, *command)))
