from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game.dice import Dice
from ludo.game.game import Game

TOKENS_A_SEAT = 4


class HostedGame(Struct, frozen=True, omit_defaults=True):
    """A game with the few things that lie outside its events."""

    game: Game
    dice: Dice
    host_token_hash: bytes
    seat_token_hashes: dict[Color, bytes]  # a seat's, end to end: its player may ask again
    # Random, and new with every write. A version will not do: some writes have no event, and
    # after a failover one version can name two histories.
    revision: str = ""
    expires_at: int = 0
    updated_at: int = 0
    last_event_at: int = 0  # by Redis's clock. It tells apart two histories that end alike.
    join_code: str | None = None
    manual_now: int | None = None  # the time in a test game whose clock stands still

    def time(self, real_now: int) -> int:
        return self.manual_now or real_now

    def with_game(self, game: Game) -> Self:
        """A token dies when its player's seat is freed, dropped or filled by another."""
        if game.seats is self.game.seats:
            return replace(self, game=game)
        held = [seat.color for seat in game.seats if seat.has_player]
        hashes = {color: token for color, token in self.seat_token_hashes.items() if color in held}
        return replace(self, game=game, seat_token_hashes=hashes)

    def colors_held_by(self, token_hash: bytes) -> tuple[Color, ...]:
        return tuple(color for color, held in self.seat_token_hashes.items() if token_hash in held)

    def with_seat_token(self, color: Color, token_hash: bytes) -> Self:
        held = (self.seat_token_hashes.get(color, b"") + token_hash)[
            -TOKENS_A_SEAT * len(token_hash) :
        ]
        return replace(self, seat_token_hashes={**self.seat_token_hashes, color: held})

    def without_seat_tokens(self, color: Color) -> Self:
        return replace(self, seat_token_hashes={**self.seat_token_hashes, color: b""})
