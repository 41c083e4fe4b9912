"""Nothing rests on a game's end while a failover could still undo it."""

from ipaddress import ip_network

import pytest

from ludo.store import keys, messages, replication
from ludo.store.errors import Unavailable
from ludo.store.queues import Job
from ludo.webhooks.delivery import Dispatcher
from tests.support.client import ok, refused
from tests.support.games import duel, through
from tests.support.parlour import Parlour
from tests.support.receiver import Receiver
from tests.support.redis_groups import paused, replica_of
from tests.support.redis_server import RedisServer
from tests.support.stored import game_key
from tests.support.stream import is_turned_away


@pytest.fixture
def primary(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.mark.slow
def test_no_secret_result_or_rating_comes_before_the_replica_has_the_end(primary, without_loops):
    with replica_of(primary) as replica, Receiver() as receiver:
        api = without_loops(primary, webhook_allow=(ip_network("127.0.0.1"),))
        parlour = Parlour(api, primary.url)
        hook = {"url": receiver.url, "event_types": ["game_finished"]}
        webhook = ok(api.post("/v1/webhooks", hook, parlour.key), 201)
        asha, ben = parlour.players("Asha", "Ben")
        table = parlour.match(asha, ben)
        shard = keys.shard_of(table.id)
        timers_key = api.services.queues.timers.key(shard)

        def record_results():
            queued = map(bytes.decode, primary.client.zrange(timers_key, 0, -1))
            [name] = (name for name in queued if name.startswith("results.record_results "))
            messages.attend(api.services, Job(shard, name))

        def deliver():
            Dispatcher(api.services).attend(Job(shard, f"{parlour.id} {webhook['id']}"))

        def shown():
            return [
                table.fetch(),
                ok(api.get(f"{table.path}/events"))["game"],
                *ok(api.get("/v1/games", parlour.key))["items"],
            ]

        with paused(replica):
            refused(table.send("resign", ben["token"], key="k"), "unavailable")
            assert [(g["status"], "secret" in g["dice"]) for g in shown()] == [
                ("finished", False)
            ] * 3
            without_secret = {"If-None-Match": api.get(table.path).headers["ETag"]}
            assert is_turned_away(api, table.id)
            for path in (f"{table.path}/record", "/v1/events"):
                refused(api.get(path, parlour.key), "unavailable")
            for job in (record_results, deliver):
                with pytest.raises(Unavailable, match="replica"):
                    job()
            assert (parlour.ladder(), receiver.seen) == ([], [])

        assert "secret" in ok(table.send("resign", ben["token"], key="k"))["game"]["dice"]
        assert "secret" in ok(api.get(table.path, headers=without_secret))["dice"]
        assert all("secret" in game["dice"] for game in (*shown(), table.record()))
        for job in (record_results, deliver):
            job()
        assert (len(parlour.ladder()), len(receiver.seen)) == (2, 1)
        assert len(parlour.feed("game_finished")) == 1


def test_an_end_that_a_failover_undoes_during_a_read_shows_no_secret(
    primary, without_loops, intercept
):
    table = duel(without_loops(primary))
    before = primary.client.dump(key := game_key(table.id))
    table.act("abort", table.host)
    intercept(
        replication,
        "await_replicas",
        lambda *_: primary.client.restore(key, 0, before, replace=True),
    )
    game = through(without_loops(primary), table).fetch()
    assert (game["status"], "secret" in game["dice"]) == ("aborted", False)
