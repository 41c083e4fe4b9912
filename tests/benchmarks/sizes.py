"""What games and receipts take in Redis, by its own MEMORY USAGE."""

from itertools import islice
from statistics import mean

from tests.benchmarks.driver import create_games, play_games
from tests.benchmarks.figures import Figure
from tests.benchmarks.servers import ludo_on_redis

PRESETS = ("standard", "beads")
GAMES_A_PRESET = 40
RECEIPTS = 1000
NEW_GAME_BYTES = 3_000
FINISHED_GAME_BYTES = 40_000


def measure(quick):
    with ludo_on_redis() as (service, redis):
        for preset in PRESETS:
            yield from _games(service.url, redis.client, preset, 1 if quick else GAMES_A_PRESET)
        receipts = islice(_sizes(redis.client, "*:receipt:*"), RECEIPTS)
        yield Figure("a receipt, mean", mean(receipts), "bytes")


def _games(url, client, preset, count):
    created = create_games(url, count, lambda: {"rules": {"preset": preset}})

    def game_sizes():
        """Every key that names a game counts toward it."""
        return [sum(_sizes(client, f"*{reply['game']['id']}*")) for reply in created]

    new = game_sizes()
    played = play_games(url, created)
    finished = game_sizes()
    return [
        Figure(f"{preset}: new game, largest", max(new), "bytes", under=NEW_GAME_BYTES),
        Figure(f"{preset}: finished, mean", mean(finished), "bytes", under=FINISHED_GAME_BYTES),
        Figure(f"{preset}: finished, largest", max(finished), "bytes", under=FINISHED_GAME_BYTES),
        Figure(f"{preset}: length, mean", mean(map(len, played)), "actions"),
    ]


def _sizes(client, pattern):
    for key in set(client.scan_iter(pattern, count=10_000)):
        yield client.memory_usage(key, samples=0)
