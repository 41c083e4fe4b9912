from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game.dice import Dice
from ludo.game.game import Game, Status

LATEST_TOKENS = 4  # of a seat's stay valid, besides its first


class Search(Struct, frozen=True, omit_defaults=True):
    """One caller's place at a matchmaking table, with that of their friends."""

    colors: tuple[Color, ...]  # the seats that they have taken
    began_at: int  # or when it became a party
    wait_ms: int | None = None
    renewed_at: int = 0
    party_code: str | None = None
    kept: tuple[Color, ...] = ()  # the open seats that only the party code gives


class HostedGame(Struct, frozen=True, omit_defaults=True):
    """A game with the few things that lie outside its events."""

    game: Game
    dice: Dice
    host_token_hash: bytes  # empty if it was matchmade
    seat_token_hashes: dict[Color, bytes]  # a seat's, end to end: its player may ask again
    # Random, and new with every write. A version will not do: some writes have no event, and
    # after a failover one version can name two histories.
    revision: str = ""
    expires_at: int = 0
    updated_at: int = 0
    last_event_at: int = 0  # by Redis's clock. It tells apart two histories that end alike.
    join_code: str | None = None
    manual_now: int | None = None  # the time in a test game whose clock stands still
    edited_metadata: dict[str, str] | None = None
    creator: Color | None = None  # the seat that is taken to be the host's
    creator_left: bool = False
    removed: tuple[Color, ...] = ()  # the seats whose person the host has removed
    by_invitation: bool = False  # so only the host is shown its code, should a seat open
    searches: tuple[Search, ...] = ()

    @property
    def metadata(self) -> dict[str, str]:
        return self.game.options.metadata if self.edited_metadata is None else self.edited_metadata

    @property
    def free_seats(self) -> list[Color]:
        """Those that are open, and kept for no party."""
        kept = [color for search in self.searches for color in search.kept]
        return [color for color in self.game.open_seats if color not in kept]

    def time(self, real_now: int) -> int:
        return self.manual_now or real_now

    def with_game(self, game: Game) -> Self:
        """A token or a search ends when its player's seat is freed, dropped or given to a bot."""
        if game.seats is self.game.seats and not self.searches:
            return replace(self, game=game)
        held = [seat.color for seat in game.seats if seat.has_player]
        searches = (
            replace(search, colors=tuple(color for color in search.colors if color in held))
            for search in (self.searches if game.status is Status.WAITING else ())
        )
        return replace(
            self,
            game=game,
            seat_token_hashes={
                c: token for c, token in self.seat_token_hashes.items() if c in held
            },
            creator_left=self.creator_left or self.creator not in (None, *held),
            searches=tuple(search for search in searches if search.colors),
        )

    def colors_held_by(self, token_hash: bytes) -> tuple[Color, ...]:
        return tuple(color for color, held in self.seat_token_hashes.items() if token_hash in held)

    def with_seat_token(self, color: Color, token_hash: bytes) -> Self:
        """The first is kept, since a client that renews its search may go on using that one."""
        held, size = self.seat_token_hashes.get(color, b"") + token_hash, len(token_hash)
        return self.with_seat_tokens(color, held[:size] + held[size:][-LATEST_TOKENS * size :])

    def with_seat_tokens(self, color: Color, hashes: bytes) -> Self:
        return replace(self, seat_token_hashes={**self.seat_token_hashes, color: hashes})
