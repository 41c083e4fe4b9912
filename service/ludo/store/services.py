import threading

from ludo.games.live.streams import GameStreams
from ludo.games.storage.store import GameStore
from ludo.settings import SettingError, Settings
from ludo.store.cache import AccountCache
from ludo.store.errors import Unavailable
from ludo.store.listeners import ListenerRegistry
from ludo.store.queues import DueQueue
from ludo.store.redis.database import Database
from ludo.store.redis.health import check_writable


class Services:
    """A worker's settings, stores and connections, which every use case works with."""

    def __init__(self, settings: Settings) -> None:
        if settings.redis_url is None:
            raise SettingError("LUDO_REDIS_URL must be set; only `ludo serve` starts its own Redis")
        try:
            self.database = Database(
                settings.redis_url, settings.redis_timeout_seconds, settings.wait_for_replicas
            )
        except Unavailable as error:
            raise SettingError(str(error)) from None
        self.settings = settings
        self.games = GameStore(self.database, settings)
        self.deliveries = self.games.deliveries
        self.accounts = AccountCache(self.database)
        self.listeners = ListenerRegistry(self.database, self.games, settings.max_streams)
        self.streams = GameStreams(
            self.games, settings.stream_linger_seconds, self.accounts.public_profiles
        )
        self.stopping = threading.Event()

    @property
    def watched_queues(self) -> list[DueQueue]:
        timers = self.games.timers
        return [timers.other_jobs, timers.paced_bots, timers.fast_bots, self.deliveries.queue]

    def check_ready(self) -> None:
        check_writable(self.database)

    def stop(self) -> None:
        """Ends the loops and the streams. Requests are still served."""
        self.stopping.set()
        self.listeners.shut()

    def close(self) -> None:
        self.stop()
        self.database.close()
