"""What it takes to migrate a large store that the latest release wrote."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.connection import get
from tests.benchmarks.driver import for_each
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import released_source
from tests.benchmarks.servers import redis_total
from tests.support.redis_server import RedisServer
from tests.support.service import LUDO, Service, environment

GAMES, PEOPLE = 100_000, 10_000
SAMPLE_SECONDS = 0.05
FILLER = Path(__file__).with_name("released_store.py")


def measure(quick):
    games, people = (60, 20) if quick else (GAMES, PEOPLE)
    with (
        released_source() as source,
        TemporaryDirectory(prefix="ludo-benchmark-") as directory,
        RedisServer(Path(directory)) as redis,
    ):
        if source is None:
            return
        command = [sys.executable, "-P", FILLER, redis.url, str(games), str(people)]
        sample = json.loads(subprocess.check_output(command, env=environment(PYTHONPATH=source)))
        shown = _read(redis, sample, PYTHONPATH=source)
        before = _megabytes(redis)
        seconds, resident, peak = _migrate(redis)
        after = _megabytes(redis)
        if changes := list(_changes(shown, _read(redis, sample))):
            raise RuntimeError(f"{len(changes)} values changed:\n" + "\n".join(changes[:20]))
    yield Figure(f"migrating {games:,} games of {people:,} people", seconds, "s")
    yield Figure("  its peak resident memory", resident, "MB")
    yield Figure("Redis's memory before", before, "MB")
    yield Figure("  at its peak", max(before, peak, after), "MB")
    yield Figure("  after", after, "MB")
    yield Figure("replies that show all that the release showed", len(shown))


def _migrate(redis):
    """Its seconds, and the peaks of its own memory and of Redis's."""
    command = [*LUDO, "migrate", "--redis-url", redis.url]
    env = environment(LUDO_ALLOW_DATA_LOSS="on")
    began, resident, used = time.monotonic(), 0, 0
    with psutil.Popen(command, env=env, stdout=sys.stderr) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                resident = max(resident, process.memory_info().rss / 1e6)
            used = max(used, _megabytes(redis))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise RuntimeError(f"`ludo migrate` exited with {process.returncode}")
    return time.monotonic() - began, resident, used


def _megabytes(redis):
    return redis_total(redis, "used_memory") / 1e6


def _read(redis, sample, **env):
    """The replies, by path."""
    key = sample["key"]
    reads = dict.fromkeys(("/v1/games", "/v1/events"), key)
    for game_id, is_apps in sample["games"].items():
        for part in ("", "/events?limit=5000"):
            reads[f"/v1/games/{game_id}{part}"] = key if is_apps else None
    for player_id, token in sample["players"].items():
        for part in ("", "/stats", "/results?limit=200"):
            reads[f"/v1/players/{player_id}{part}"] = token
        reads[f"/v1/games?player_id={player_id}"] = key
    for external_id in sample["never_signed_in"]:
        reads[f"/v1/games?external_id={external_id}"] = key
    with Service("--redis-url", redis.url, env=env) as service:
        replies = for_each(service.url, lambda send, read: send(get(*read)), reads.items())
        ladder = _ladder(service.url, key)
    return dict(zip(reads, replies, strict=True)) | {"the ladder": ladder}


def _ladder(url, key):
    """Its rows by player, without their ranks, since the order is meant to change."""
    rows, page = {}, {"next_cursor": ""}
    while "next_cursor" in page:
        request = get(f"/v1/ladders/s1?limit=200&cursor={page['next_cursor']}", key)
        [page] = for_each(url, lambda send, request: send(request), [request])
        rows |= {row["player_id"]: row | {"rank": None} for row in page["items"]}
    return rows


def _changes(old, new, where=""):
    """A reply may gain fields, but must keep those that it had."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - {"remaining_ms", "next_cursor"}:
            yield from _changes(old[name], new.get(name), f"{where} {name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes(*pair, f"{where} {index}")
    elif old != new:
        yield f"{where}: {old!r:.100} became {new!r:.100}"
