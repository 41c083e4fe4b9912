from ludo.games.storage import daily_counts
from ludo.schemas.json import timestamp
from ludo.settings import DAY
from tests.support.client import ok
from tests.support.parlour import Parlour
from tests.support.records import OPEN

NOTHING = {"started": 0, "finished": 0, "aborted": 0}


def stats(parlour):
    return ok(parlour.api.get("/v1/app/stats", parlour.key))


def busy_days(parlour):
    """By how many days ago."""
    days = enumerate(reversed(stats(parlour)["days"]))
    counts = {ago: tuple(day[what] for what in NOTHING) for ago, day in days}
    return {ago: each for ago, each in counts.items() if any(each)}


def test_a_new_app_has_thirty_empty_days_that_end_today(parlour):
    dates = [timestamp(parlour.api.now - ago * DAY * 1000)[:10] for ago in range(29, -1, -1)]
    assert stats(parlour) == {
        "games": {"waiting": 0, "active": 0, "finished": 0, "aborted": 0},
        "players": 0,
        "days": [{"date": date, **NOTHING} for date in dates],
        "end_reasons": {},
        "webhook_backlog": 0,
    }


def test_each_start_and_end_counts_once_on_its_own_day(parlour):
    api, (asha, ben) = parlour.api, parlour.players("asha", "ben")
    api.skip(DAY - api.now % (DAY * 1000) / 1000 - 1)  # to a second before midnight
    long_game = api.create(parlour.key, seats=2)
    voided = parlour.beat(asha, ben)
    api.create(parlour.key, seats=[{}, OPEN]).act("abort", parlour.key)
    api.create(parlour.key, seats=[{}, OPEN])
    api.skip(1)
    for _ in range(2):
        long_game.act("resign", long_game.tokens["red"], key="once")
        ok(api.post("/v1/games", {"seats": [{}, {}]}, parlour.key, "once"), 201)
    ok(api.post(f"{voided.path}/void", {}, parlour.key))
    api.delete(long_game.path, parlour.key)
    stranger = Parlour(api, api.redis.url)
    stranger.beat(*stranger.players("chen", "dara"))
    api.create(seats=2)

    shown = stats(parlour)
    assert shown["games"] == {"waiting": 1, "active": 1, "finished": 1, "aborted": 1}
    assert (shown["players"], shown["end_reasons"]) == (2, {"resignation": 2, "aborted": 1})
    assert busy_days(parlour) == {1: (2, 1, 1), 0: (1, 1, 0)}


def test_a_day_is_shown_for_thirty_days_and_its_count_expires(parlour):
    for day in range(35):
        parlour.api.skip(DAY)
        for _ in range(1 + day % 2):
            parlour.api.create(parlour.key, seats=2)
    assert busy_days(parlour) == {ago: (1 + ago % 2, 0, 0) for ago in range(30)}
    client = parlour.api.redis.client
    left = [client.pexpiretime(key) - parlour.api.now for key in client.keys("*:days:*")]
    assert -5 * DAY * 1000 < min(left) <= max(left) <= 60 * DAY * 1000
    assert max(left) >= 30 * DAY * 1000


def test_a_game_whose_own_clock_is_ahead_counts_today(parlour):
    table = parlour.api.create(parlour.key, seats=2, test={"manual_clock": True})
    table.advance(3 * DAY)
    table.act("abort", parlour.key)
    assert busy_days(parlour) == {0: (1, 0, 1)}


def test_the_counters_keep_their_stored_order():
    reasons = ["home", "resignation", "timeout", "no_show", "aborted", "event_limit", "points"]
    rows = [(status, reason) for reason in reasons for status in ("finished", "aborted")]
    assert daily_counts.ROWS[:15] == [("started", None), *rows]
