import threading

from ludo.settings import SettingError, Settings
from ludo.store.database import Database
from ludo.store.errors import Unavailable
from ludo.store.games import GameStore
from ludo.store.outbox import Outbox
from ludo.usecases.accounts.cache import BriefCache
from ludo.usecases.live.hub import Hub


class Backend:
    """What every use case works with. It holds connections, and never a game."""

    def __init__(self, settings: Settings) -> None:
        if settings.redis_url is None:
            raise SettingError("LUDO_REDIS_URL must be set; only `ludo serve` starts its own Redis")
        try:
            self.database = Database(
                settings.redis_url,
                settings.redis_timeout_seconds,
                settings.wait_for_replicas,
                settings.max_pending_requests,
            )
        except Unavailable as error:
            raise SettingError(str(error)) from None
        self.settings = settings
        self.games = GameStore(self.database, settings.feed_retention_seconds * 1000)
        self.outbox = Outbox(self.database)
        self.accounts = BriefCache()
        self.hub = Hub(self.database, self.games, settings.max_streams)
        self.stopping = threading.Event()

    def check_ready(self) -> None:
        self.database.call("PING")

    def stop(self) -> None:
        """Ends the loops and the streams. Requests are still served."""
        self.stopping.set()
        self.hub.shut()

    def close(self) -> None:
        self.stop()
        self.database.close()
