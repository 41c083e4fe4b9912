import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from ludo.apps.model import App
from ludo.game.game import Game
from ludo.games.views import Profiles
from ludo.store import documents
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database

T = TypeVar("T")

SECONDS = 5.0


class AccountCache:
    """Saves a round trip on each read, roll and move. Every other request looks afresh."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.clear()

    def clear(self) -> None:
        self._values: dict[object, Any] = {}
        self._ends = time.monotonic() + SECONDS

    def forget(self, key: object) -> None:
        self._values.pop(key, None)

    def get(self, key: object, load: Callable[[], T], trusts_cache: bool = True) -> T:
        """None is not kept, so what is new works at once."""
        if not trusts_cache:
            self.forget(key)
        if time.monotonic() > self._ends:
            self.clear()
        values = self._values  # so that a slow load cannot outlive its time
        value: T | None = values.get(key)
        if value is None and (value := load()) is not None:
            values[key] = value
        return value  # type: ignore[return-value]

    def app(self, app_id: str | None, trusts_cache: bool = True) -> App | None:
        """Even one that is revoked, since its games go on."""
        if app_id is None:
            return None
        return self.get(
            app_id,
            lambda: documents.load(self._database, documents.app(app_id)).value,
            trusts_cache,
        )

    def public_profiles(self, game: Game) -> Profiles | None:
        """None unless its app shows its players to everyone."""
        if game.options.app_id and (ids := [s.player_id for s in game.seats if s.player_id]):
            with suppress(
                Unavailable
            ):  # or an action that took effect would answer that it had not
                if (app := self.app(game.options.app_id)) and app.public_players:
                    return {player_id: self._profile(player_id) for player_id in ids}
        return None

    def _profile(self, player_id: str) -> dict[str, str]:
        def load() -> dict[str, str]:
            player = documents.load(self._database, documents.player(player_id)).value
            return player.profile if player else {}

        return self.get(("profile", player_id), load)
