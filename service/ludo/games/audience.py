from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game.seats import Seat
from ludo.games.model import HostedGame


class Audience(NamedTuple):
    """Who is looking at a game, which decides how much of it they are shown."""

    is_host: bool = False
    colors: tuple[Color, ...] = ()  # the seats held
    is_invited: bool = False  # may see the join code, and no more
    is_app: bool = False  # holds the key of the game's app

    def sees_ids(self, hosted: HostedGame, seat: Seat) -> bool:
        """An app's player who hosts a game is shown their own, and nobody else's."""
        host = hosted.host_player_id
        if self.is_app or not (host and hosted.game.options.app_id):
            return self.is_host
        return self.is_host and (
            hosted.person_at(seat).player_id == host or seat.color in self.colors
        )


WATCHER = Audience()
