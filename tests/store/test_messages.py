"""What follows a commit: a job for each handler of each message that it stores."""

import re
import shutil
from base64 import b64encode
from collections import Counter
from pathlib import Path

import pytest

import ludo
from ludo.context import Context
from ludo.results import recording
from ludo.server import loops
from ludo.store import codec, keys, messages
from ludo.store.errors import NotReplicated, Unavailable, Unreadable
from ludo.store.messages import Handler, Message
from ludo.store.queues import SET_ASIDE_MS, TIMER_LEASE_MS, Job
from ludo.store.transaction import LostRace, Transaction
from tests.support.client import Api
from tests.support.redis_groups import paused, replica_of
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.waiting import wait_until

SHARD = 5
DATA = keys.shared(SHARD, "data")


class Greeted(Message, frozen=True):
    name: str


class Ignored(Message, frozen=True):
    name: str


HELLO = Greeted("Zarina")


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def services(redis, without_loops):
    return without_loops(redis).services


@pytest.fixture
def subscribe(monkeypatch):
    """Adds a handler that raises or returns each outcome in turn. Returns what it is sent."""
    handlers = messages.handlers()  # never changed in place, since other threads read it

    def add(name, *outcomes, when=lambda _: True, after_ms=0, at_once=False):
        nonlocal handlers
        heard, outcomes = [], iter(outcomes)

        def handle(_, message):
            heard.append(message)
            if isinstance(outcome := next(outcomes, None), Exception):
                raise outcome
            return outcome

        handlers = handlers | {name: Handler(Greeted, handle, when, after_ms, at_once)}
        return heard

    monkeypatch.setattr(messages, "handlers", lambda: handlers)
    return add


def sending(services, message=HELLO):
    """A transaction that has yet to commit."""
    tx = Transaction(Context.of_service(services), SHARD)
    tx.load()
    tx.writes.expect(None, "GET", DATA)
    tx.writes.write("SET", DATA, "written")
    tx.send(message)
    return tx


def queued(services):
    """When each job is due."""
    flat = services.database.call("ZRANGE", services.queues.timers.key(SHARD), 0, -1, "WITHSCORES")
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return {Job(SHARD, name.decode()): int(due) for name, due in pairs}


def attend(services, job):
    loops.attend(services, services.queues.timers, job)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_message_is_stored_only_with_its_commit(services, subscribe, at_once):
    heard = subscribe("one", at_once=at_once)
    winner, loser = sending(services), sending(services, Greeted("Loser"))
    assert (queued(services), heard) == ({}, [])
    winner.commit()
    with pytest.raises(LostRace):
        loser.commit()
    loser.load()
    loser.writes.write("SET", DATA, "by an attempt that sends nothing")
    loser.commit()
    assert len(queued(services)) == (0 if at_once else 1)
    for job in queued(services):
        attend(services, job)
    assert (queued(services), heard) == ({}, [HELLO])


def test_each_handler_that_wants_a_message_gets_a_job_at_its_own_time(services, subscribe):
    subscribe("soon")
    subscribe("later", after_ms=5000)
    subscribe("choosy", when=lambda greeted: greeted.name == "Yusuf")
    tx = sending(services)
    tx.send(Ignored("Yusuf"))
    tx.send(HELLO)  # an equal message is another message
    tx.commit()
    delays = sorted((str(job), due - tx.now) for job, due in queued(services).items())
    assert delays == [("later", 5000)] * 2 + [("soon", 0)] * 2


def test_a_handler_that_fails_runs_again_and_holds_up_no_other(services, subscribe):
    failing, sound = subscribe("a_failing", RuntimeError()), subscribe("b_sound")
    sending(services).commit()
    loops.start_work(services)
    wait_until(lambda: not queued(services))
    assert (failing, sound) == ([HELLO] * 2, [HELLO])


def test_a_handler_may_ask_to_run_again(services, subscribe):
    heard = subscribe("one", again_at := services.database.now() + 60_000)
    sending(services).commit()
    [job] = queued(services)
    attend(services, job)
    assert queued(services) == {job: again_at}
    attend(services, job)
    attend(services, job)  # as a worker might whose lease had lapsed
    assert (queued(services), heard) == ({}, [HELLO] * 2)


@pytest.mark.parametrize("failure", [RuntimeError(), Unavailable("Redis is down.")])
def test_a_handler_that_fails_at_once_stays_queued_and_fails_nothing_else(
    services, subscribe, failure
):
    failing, sound = subscribe("failing", failure, at_once=True), subscribe("sound", at_once=True)
    (tx := sending(services)).commit()
    assert (failing, sound) == ([HELLO], [HELLO])
    [(job, due)] = queued(services).items()
    assert (str(job), due) == ("failing", tx.now + TIMER_LEASE_MS)
    attend(services, job)
    assert (queued(services), failing, sound) == ({}, [HELLO] * 2, [HELLO])


def test_a_resignation_succeeds_though_recording_its_result_fails(parlour, intercept):
    record, failures = recording.record, [RuntimeError()]

    def fail_once(*arguments):
        if failures:
            raise failures.pop()
        record(*arguments)

    intercept(recording, "record", fail_once)
    table = parlour.beat(*parlour.players("Asha", "Ben"))
    assert (table.game["status"], parlour.ladder()) == ("finished", [])
    parlour.api.wait(TIMER_LEASE_MS / 1000)
    assert len(parlour.ladder()) == 2


def test_a_job_for_an_unknown_handler_is_set_aside(services, redis):
    job, now = Job(SHARD, "newer.handler 00 gA=="), services.database.now()
    redis.client.zadd(services.queues.timers.key(SHARD), {job.name: now})
    attend(services, job)
    assert queued(services)[job] >= now + SET_ASIDE_MS


def test_a_jobs_payload_never_reaches_the_log(services, subscribe, caplog):
    """A handler can fail in a request or in a sweeper, and in each of these ways."""
    failures = {"bug": RuntimeError(), "outage": Unavailable("Down."), "damage": Unreadable("Bad.")}
    for name, failure in failures.items():
        subscribe(f"test.{name}", failure, failure, at_once=True)
    sending(services).commit()
    loops.start_work(services)

    def reports():
        return Counter(re.findall(r"test\.(\w+)", "\n".join(caplog.messages)))

    wait_until(lambda: reports() == dict.fromkeys(failures, 2))
    assert b64encode(codec.encode(HELLO)).decode() not in caplog.text
    assert HELLO.name not in caplog.text


@pytest.mark.parametrize("at_once", [False, True])
def test_nothing_is_handled_before_its_commit_is_on_the_replica(
    redis, without_loops, subscribe, at_once
):
    heard = subscribe("one", at_once=at_once)
    with replica_of(redis) as replica:
        services = without_loops(redis, redis_timeout_seconds=1).services
        with paused(replica):
            with pytest.raises(NotReplicated):
                sending(services).commit()
            [job] = queued(services)
            with pytest.raises(NotReplicated):
                attend(services, job)
        assert heard == []
        attend(without_loops(redis, redis_timeout_seconds=30).services, job)
    assert heard == [HELLO]


NEW_FILE = """
from ludo.games.messages import GameEnded
from ludo.store.messages import on


@on(GameEnded)
def note_ending(services, ended):
    services.database.call("HSET", "ludo:{0}:endings", ended.game_id, len(ended.seats))
"""


def test_reacting_to_a_games_end_takes_one_new_file(redis, tmp_path):
    package = shutil.copytree(Path(ludo.__file__).parent, tmp_path / "copy/ludo")
    (package / "trophies").mkdir()
    (package / "trophies/handlers.py").write_text(NEW_FILE)
    with Service("--redis-url", redis.url, env={"PYTHONPATH": str(package.parent)}) as service:
        api = Api(service.url)
        _, finished, aborted = (api.create(seats=count) for count in (4, 2, 3))
        finished.act("resign")
        aborted.act("abort", aborted.host)
        wait_until(lambda: redis.client.hlen("ludo:{0}:endings") >= 2)
    endings = redis.client.hgetall("ludo:{0}:endings")
    assert endings == {finished.id.encode(): b"2", aborted.id.encode(): b"3"}
