from msgspec import Struct

from ludo.engine.color import Color
from ludo.game.dice import Dice
from ludo.game.game import Game


class HostedGame(Struct, frozen=True, omit_defaults=True):
    """A game with the few things that lie outside its events."""

    game: Game
    dice: Dice
    host_token_hash: bytes
    seat_token_hashes: dict[Color, bytes]
    # Random, and new with every write. A version will not do: some writes have no event, and
    # after a failover one version can name two histories.
    revision: str = ""
    expires_at: int = 0
