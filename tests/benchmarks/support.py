"""What operators' and support's questions cost with few players and games, and with many."""

import time
from contextlib import closing, contextmanager
from random import Random
from statistics import median

from msgspec.structs import replace

from ludo.admin.app_deletion import delete_app
from ludo.admin.status import status_of
from ludo.game.events import EndReason
from ludo.game.game import Status
from ludo.games.storage import daily_counts, reading
from ludo.settings import Settings
from ludo.store.commit import Commit
from ludo.store.services import Services
from tests.benchmarks.connection import post
from tests.benchmarks.driver import for_each
from tests.benchmarks.figures import Figure
from tests.benchmarks.filling import FEW, MANY, Site
from tests.benchmarks.lists import ABOUT_THE_SAME, ROUNDS, compared
from tests.benchmarks.servers import ludo_on_redis, new_key, redis_cpu_seconds

QUESTIONS = {
    "an app's players": "/v1/players",
    "its stats": "/v1/app/stats",
    "its idle games": "/v1/games?idle_seconds=0",
    "a ladder's games": "/v1/games?ladder=s1",
}
# Of a hundred games.
ENDINGS = {
    (Status.FINISHED, EndReason.HOME): 70,
    (Status.FINISHED, EndReason.RESIGNATION): 15,
    (Status.FINISHED, EndReason.TIMEOUT): 8,
    (Status.ABORTED, EndReason.NO_SHOW): 5,
    (Status.ABORTED, EndReason.ABORTED): 2,
}


def measure(quick):
    sizes = (60, 120) if quick else (FEW, MANY)
    with _site(sizes[0]) as (small, few), _site(sizes[1]) as (large, many):
        for name, path in QUESTIONS.items():
            yield from compared(name, (small, large), (path, path), sizes, quick)
        rounds, calls = (1, 10) if quick else (ROUNDS, 100)
        costs = [
            (_status_cost(small, few, calls), _status_cost(large, many, calls))
            for _ in range(rounds)
        ]
        for part, whose in enumerate(("`ludo status`, once started: its", "  Redis's")):
            ratio = median(high[part] / low[part] for low, high in costs)
            base = median(low[part] for low, _ in costs)
            yield Figure(f"{whose} CPU, of {sizes[0]:,}", base * 1e6, "µs")
            yield Figure(f"    of {sizes[1]:,}", ratio, "times", at_most=ABOUT_THE_SAME)
        began, [app] = time.monotonic(), status_of(many)["apps"]
        for _ in delete_app(many, app["id"]):
            pass
        yield Figure(f"deleting the app of {sizes[1]:,}", time.monotonic() - began, "s")
        yield Figure("  its keys that are left", len(large.redis.client.keys("*_*")), at_most=0)


@contextmanager
def _site(count):
    """With so many players, each of whom is in one game."""

    async def create(send, number):
        seats = [{"external_id": f"player {number}"}, {"external_id": "player 0"}]
        body = {"seats": seats if number else [seats[0], {}], "ladder": "s1" if number else None}
        body["clock"] = {"seconds": 86_400}  # so that no timer fires meanwhile
        return (await send(post("/v1/games", body, site.key)))["game"]["id"]

    with (
        ludo_on_redis() as (service, redis),
        closing(Services(Settings(redis_url=redis.url))) as services,
    ):
        site = Site(service, redis, new_key(redis))
        _spread_over_a_month(services.database, for_each(service.url, create, range(count)))
        yield site, services


def _spread_over_a_month(database, game_ids):
    """Counts each game again as if it had been played on some day, since more days cost more."""
    chance, now, [hosted] = Random(1), database.now(), reading.read_many(database, game_ids[:1])
    endings = chance.choices([*ENDINGS], [*ENDINGS.values()], k=len(game_ids))
    for game_id, (status, reason) in zip(game_ids, endings, strict=True):
        at = now - chance.randrange(daily_counts.DAYS) * daily_counts.DAY_MS
        ended = {"status": status, "end_reason": reason, "started_at": at, "finished_at": at}
        daily_counts.stage(commit := Commit(), None, replace(hosted.game, id=game_id, **ended), now)
        commit.send(database)


def _status_cost(site, services, calls):
    own, redis = time.process_time(), redis_cpu_seconds(site.redis)
    for _ in range(calls):
        status_of(services)
    return (time.process_time() - own) / calls, (redis_cpu_seconds(site.redis) - redis) / calls
