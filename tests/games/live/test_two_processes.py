import random
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ok, types
from tests.support.games import backdate, duel, long_poll, through, timeouts
from tests.support.racing import race
from tests.support.stream import Stream
from tests.support.waiting import wait_until


def test_eight_racing_joins_for_one_seat_seat_one(two_services):
    for _ in range(5):
        table = two_services[0].create(seats=[{}, {"kind": "open"}])

        def join(index, code=table.created["join_code"]):
            body = {"join_code": code, "name": f"guest {index}"}
            return two_services[index % 2].post("/v1/games/join", body)

        statuses = [reply.status_code for reply in race(8, join)]
        assert sorted(statuses) == [200] + [409] * 7
        assert table.fetch()["seats"][1]["name"] == f"guest {statuses.index(200)}"
        kinds = types(table.events())
        assert (kinds.count("seat_joined"), kinds.count("game_started")) == (1, 1)


def test_a_move_reaches_a_stream_and_a_long_poll_on_the_other(two_services, redis_server):
    one, other = two_services
    table = duel(one)
    table.roll()
    poll = long_poll(other, redis_server, table)
    with Stream(other, table.id) as stream:
        stream.message()
        events = table.move(0)
        assert stream.message() == {"game": table.fetch(), "events": events}
    assert ok(poll.result()) == {"game": table.fetch(), "events": events, "has_more": False}


def test_nothing_is_missed_or_repeated_by_clients_that_keep_reconnecting(two_services):
    table = two_services[0].create(rules={"pieces": 2}, seats=2, test={"seed": "reconnect"})

    def is_whole(log):
        return types(log[-1:]) == ["game_finished"]

    def by_stream(seed):
        chance, log = random.Random(seed), []
        while not is_whole(log):
            cursor = {chance.choice(["after", "last_event_id"]): len(log)}
            with Stream(chance.choice(two_services), table.id, **cursor) as stream:
                for _ in range(chance.randint(2, 6)):
                    if not is_whole(log):
                        log += stream.message()["events"]
        return log

    def by_long_poll(seed):
        chance, log = random.Random(seed), []
        while not is_whole(log):
            api = chance.choice(two_services)
            page = ok(api.get(f"{table.path}/events", after=len(log), wait=20, limit=7))
            assert page["events"]
            log += page["events"]
        return log

    with ThreadPoolExecutor(3) as pool:
        logs = [pool.submit(by_stream, 1), pool.submit(by_stream, 2), pool.submit(by_long_poll, 3)]
        table.play_out()
        assert [log.result() for log in logs] == [table.events()] * 3


def test_a_move_racing_its_timeout_has_one_outcome(two_services, redis_server, without_loops):
    meddler = without_loops(redis_server)
    tables = [duel(two_services[0], clock={"seconds": 600}) for _ in range(12)]

    def move_near_the_deadline(index):
        table = through(two_services[index % 2], tables[index])
        table.roll()
        version = table.game["version"]
        # From overdue to a second in hand, with most of them close.
        left_ms = table.fetch()["turn"]["remaining_ms"] - (2**index - 2) / 2
        backdate(meddler, table, left_ms / 1000)
        return version, table.send("move", piece=0, expected_version=version)

    for table, (version, reply) in zip(tables, race(12, move_near_the_deadline), strict=True):
        if reply.is_success:
            assert table.events()[version:] == reply.json()["events"]
            assert timeouts(table) == []
        else:
            assert reply.json()["code"] == "version_conflict"
            (timeout,) = wait_until(lambda table=table: timeouts(table))
            assert timeout["seq"] == version + 1
            kinds = types(table.events()[version:])
            assert kinds[1] == "moved"
            assert kinds.count("moved") == kinds.count("rolled") + 1
