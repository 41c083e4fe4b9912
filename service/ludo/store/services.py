import threading

from ludo.settings import SettingError, Settings
from ludo.store.cache import Cache
from ludo.store.chance import Chance
from ludo.store.errors import Unavailable
from ludo.store.listeners import ListenerRegistry
from ludo.store.queues import Queues
from ludo.store.redis.database import Database
from ludo.store.redis.health import check_writable


class Services:
    """A worker's settings, connections and queues, which every use case works with."""

    def __init__(self, settings: Settings, kind: type[Database] = Database) -> None:
        if settings.redis_url is None:
            raise SettingError("LUDO_REDIS_URL must be set; only `ludo serve` starts its own Redis")
        try:
            self.database = kind(
                settings.redis_url, settings.redis_timeout_seconds, settings.wait_for_replicas
            )
        except Unavailable as error:
            raise SettingError(str(error)) from None
        self.settings = settings
        self.queues = Queues(self.database)
        self.cache = Cache()
        self.chance = Chance()
        self.listeners = ListenerRegistry(self.database, settings.max_streams)
        self.stopping = threading.Event()

    def check_ready(self) -> None:
        check_writable(self.database)

    def stop(self) -> None:
        """Ends the loops and the streams. Requests are still served."""
        self.stopping.set()
        self.listeners.shut()

    def close(self) -> None:
        self.stop()
        self.database.close()
