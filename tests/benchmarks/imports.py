"""How long the largest imports take and hold up other requests; and a test service's start."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from subprocess import PIPE, Popen
from urllib.parse import urlsplit

from ludo.testing import running_service
from tests.benchmarks import import_bodies
from tests.benchmarks.driver import PAUSE_SECONDS, create_games
from tests.benchmarks.figures import Figure
from tests.benchmarks.servers import ludo_on_redis
from tests.support.service import LUDO

ROUNDS = 5
TIMEOUT_SECONDS = 120
START_SECONDS = 2


def measure(quick):
    rounds = 1 if quick else ROUNDS
    with ludo_on_redis() as (service, _):
        [created] = create_games(service.url, 1)
        game_path = f"/v1/games/{created['game']['id']}"
        for bodies, statuses in ((import_bodies.legal, [201]), (import_bodies.junk, [400, 422])):
            for name, body in bodies(quick):
                trials = [_trial(service.url, game_path, body, statuses) for _ in range(rounds)]
                yield from _figures(name, trials)
    start = median(_start_seconds() for _ in range(rounds))
    yield Figure("running_service's start", start, "s", at_most=START_SECONDS)
    start = median(_ephemeral_start_seconds() for _ in range(rounds))
    yield Figure("`ludo serve --ephemeral`'s start", start, "s", at_most=2)


def _figures(name, trials):
    durations, delays = zip(*trials, strict=True)
    return [
        Figure(f"{name}: import", median(durations) * 1000, "ms"),
        Figure("  longest delay", median(delays) * 1000, "ms"),
        Figure("  delay over import", median(delay / whole for whole, delay in trials), "times"),
    ]


def _trial(url, game_path, body, statuses):
    """The seconds that an import takes, and those of the slowest read of a game meanwhile."""
    with _connect(url) as importer, _connect(url) as reader, ThreadPoolExecutor(1) as pool:
        _timed(reader, "GET", game_path)  # connects
        importing = pool.submit(_timed, importer, "POST", "/v1/games/import", body, statuses)
        delays = [_timed(reader, "GET", game_path)]
        while not importing.done():
            time.sleep(PAUSE_SECONDS)
            delays.append(_timed(reader, "GET", game_path))
        return importing.result(), max(delays)


def _connect(url):
    return closing(HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS))


def _timed(connection, method, path, body=None, statuses=(200,)):
    """The reply is not parsed: that would hold up the other thread, and count as the server's."""
    start = time.perf_counter()
    connection.request(method, path, body)
    response = connection.getresponse()
    content = response.read()
    if response.status not in statuses:
        raise RuntimeError(f"{path} answered {response.status}, not {statuses}: {content[:500]}")
    return time.perf_counter() - start


def _start_seconds():
    start = time.perf_counter()
    with running_service() as service, _connect(service.url) as connection:
        _timed(connection, "GET", "/readyz")
        return time.perf_counter() - start


def _ephemeral_start_seconds():
    start = time.perf_counter()
    with Popen([*LUDO, "serve", "--ephemeral"], stdout=PIPE) as service:
        json.loads(service.stdout.readline())
        seconds = time.perf_counter() - start
        service.terminate()
    return seconds
