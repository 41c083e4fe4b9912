"""An app's figures. Each is read from a count, so none costs more as the app grows."""

from typing import NamedTuple

from ludo.game.game import Status
from ludo.games.storage import daily_counts, indexes
from ludo.games.storage.daily_counts import Milestone
from ludo.players import storage as players
from ludo.store.indexes import count_index
from ludo.store.redis.database import Database
from ludo.store.services import Services
from ludo.webhooks.storage import DeliveryStore


class Size(NamedTuple):
    games: dict[Status, int]  # that are stored
    players: int


class Stats(NamedTuple):
    size: Size
    days: range
    milestones: dict[Milestone, int]
    webhook_backlog: int


def size_of(database: Database, app_id: str) -> Size:
    games = {each: count_index(database, [indexes.app_index(app_id, each)]) for each in Status}
    return Size(games, count_index(database, players.app_indexes(app_id)))


def stats_of(services: Services, app_id: str) -> Stats:
    database = services.database
    days, backlogs = daily_counts.last_days(database.now()), DeliveryStore(services).backlogs()
    milestones = daily_counts.read(database, app_id, days)
    return Stats(size_of(database, app_id), days, milestones, backlogs[app_id])
