"""The commands themselves, beside a service whose players never stop."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from tests.backup.helpers import assert_verifies, counts, rated_game
from tests.cli.helpers import ludo
from tests.support.client import Api
from tests.support.games import through
from tests.support.parlour import Parlour
from tests.support.redis_groups import Cluster
from tests.support.redis_server import DURABLE, RedisServer
from tests.support.service import Service
from tests.support.waiting import wait_until

PATIENT = {"LUDO_REDIS_TIMEOUT_SECONDS": "30"}
MOST_GAMES = 360  # so that each player's results fit on a page


@contextmanager
def store(kind, path):
    """The flag that names it. A cluster is named by one member, which must lead to the rest."""
    if kind is None:
        yield "--data-dir", str(path)
        return
    with kind(path, *DURABLE) as redis:
        yield "--redis-url", getattr(redis, "servers", [redis])[-1].url


@contextmanager
def playing(parlour, players):
    """Yields the rated games that have finished, as they do."""
    finished, stopping = [], Event()

    def play():
        for number in range(MOST_GAMES):
            if stopping.is_set():
                return
            table = rated_game(parlour, [players[number % 8], players[(number + 1) % 8]])
            table.act("resign")
            finished.append(table)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(play)
        try:
            wait_until(lambda: len(finished) >= 3 or running.done(), 60)
            yield finished
        finally:
            stopping.set()
        running.result()


@pytest.mark.parametrize(
    ("origin", "destination"),
    [(None, RedisServer), (RedisServer, Cluster), (Cluster, None)],
    ids=["embedded to one server", "one server to a cluster", "a cluster to embedded"],
)
def test_a_backup_restores_to_games_that_verify_and_play_on(origin, destination, file, tmp_path):
    with store(origin, tmp_path / "a") as flag, Service(*flag, env=PATIENT) as service:
        url = flag[1] if origin else f"unix://{flag[1]}/redis.sock"
        parlour = Parlour(Api(service.url), url)
        players = parlour.players(*"abcdefgh")
        unfinished = rated_game(parlour, players[:2])
        log = unfinished.events()
        with playing(parlour, players) as finished:
            before = list(finished)
            made = ludo("backup", file, *flag, **PATIENT)
        assert (made.returncode, made.stdout) == (0, ""), made.stderr

    with store(destination, tmp_path / "b") as flag:
        restored = ludo("restore", file, *flag, **PATIENT)
        assert (restored.returncode, restored.stdout) == (0, ""), restored.stderr
        with Service(*flag, env=PATIENT) as service:
            api = parlour.api = Api(service.url)
            table = through(api, unfinished)
            assert table.events() == log
            assert table.step()[0]["seq"] == len(log) + 1
            table.act("resign")
            for game in (*before[:5], table):
                assert_verifies(through(api, game))
            # A result that was on its way at that moment arrives once its lease has run out.
            wait_until(lambda: len(counts(parlour, players)) == 1, 60)
            assert sum(*counts(parlour, players)) > 2 * len(before)
