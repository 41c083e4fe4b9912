from collections import Counter

from ludo.admin.stats import Stats
from ludo.game.game import Status
from ludo.games.storage.daily_counts import DAY_MS, STARTED
from ludo.schemas.json import Json, timestamp

COUNTED = (STARTED, Status.FINISHED, Status.ABORTED)


def stats_json(stats: Stats) -> Json:
    days, end_reasons = {day: dict.fromkeys(COUNTED, 0) for day in stats.days}, Counter[str]()
    for (day, what, end_reason), count in stats.milestones.items():
        days[day][what] += count
        if end_reason:
            end_reasons[end_reason] += count
    return {
        **stats.size._asdict(),
        "days": [{"date": timestamp(day * DAY_MS)[:10], **counts} for day, counts in days.items()],
        "end_reasons": dict(end_reasons.most_common()),
        "webhook_backlog": stats.webhook_backlog,
    }
