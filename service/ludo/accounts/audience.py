from typing import NamedTuple

from ludo.engine.color import Color


class Audience(NamedTuple):
    """Who is looking at a game, which decides how much of it they are shown."""

    is_host: bool = False
    colors: tuple[Color, ...] = ()  # the seats held
    is_invited: bool = False  # may see the join code, and no more


WATCHER = Audience()
