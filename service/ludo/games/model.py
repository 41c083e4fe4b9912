from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game.dice import Dice
from ludo.game.faults import Fault
from ludo.game.game import Game, Status

NOBODYS_TOKEN = b"ended"  # in place of a hash, and equal to none
LATEST_TOKENS = 4  # of a seat's stay valid, besides its first
# A table takes nobody more once so many have come and gone. The first bounds its state, and the
# second keeps a player from bringing a game near the event limit, to abort it if they lose.
MOST_FORMER_PLAYERS, MOST_EVENTS_BEFORE_THE_START = 256, 2000

Ids = tuple[str | None, str | None]  # a player id and an external id


class Origin(StrEnum):
    APP = "app"
    PLAYER = "player"
    MATCHMAKING = "matchmaking"


class Search(Struct, frozen=True, omit_defaults=True):
    """One caller's place at a matchmaking table, with that of their friends."""

    colors: tuple[Color, ...]  # the seats that they have taken
    began_at: int  # or when it became a party
    wait_ms: int | None = None
    renewed_at: int = 0
    party_code: str | None = None
    kept: tuple[Color, ...] = ()  # the open seats that only the party code gives


class Grant(Struct, frozen=True, array_like=True, omit_defaults=True):
    """When a token was given, which says whether a sign-out or a revocation has ended it."""

    at: int = 0
    revocations: int | None = None  # its app's, if the key asked for it at an existing table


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
    origin: Origin | None = None  # where it does not follow from the rest
    former_players: tuple[Ids, ...] = ()  # who are in its events, so that a deletion can find them
    erased: tuple[Color, ...] = ()  # the seats whose players were deleted after the start
    faults: tuple[Fault, ...] = ()  # for a test game's next rolls and moves to meet
    disqualified: tuple[Color, ...] = ()  # whose players were banned or deleted while it was played
    handed_to_host: tuple[Color, ...] = ()  # other people's seats, whose tokens its player-host got
    has_twin_seats: bool = False  # a link has shown two of its seats to be one player's
    grants: dict[bytes, Grant] = {}  # by a token's hash

    @property
    def created_by(self) -> Origin:
        if self.origin or self.game.options.pool_id:
            return self.origin or Origin.MATCHMAKING
        is_apps = self.host_token_hash and not self.game.options.host_player_id
        return Origin.APP if is_apps else Origin.PLAYER

    @property
    def metadata(self) -> dict[str, str]:
        return self.game.options.metadata if self.edited_metadata is None else self.edited_metadata

    @property
    def is_worn_out(self) -> bool:
        is_long = self.game.version >= MOST_EVENTS_BEFORE_THE_START
        return is_long or len(self.former_players) >= MOST_FORMER_PLAYERS

    @property
    def free_seats(self) -> list[Color]:
        """Those that are open, and kept for no party."""
        if self.is_worn_out:
            return []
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
            handed_to_host=tuple(color for color in self.handed_to_host if color in held),
            creator_left=self.creator_left or self.creator not in (None, *held),
            searches=tuple(search for search in searches if search.colors),
            former_players=self._former_players(game),
        )

    def colors_held_by(self, token_hash: bytes) -> tuple[Color, ...]:
        return tuple(color for color, held in self.seat_token_hashes.items() if token_hash in held)

    def with_seat_token(self, color: Color, token_hash: bytes) -> Self:
        """The first is kept, since a client that renews its search may go on using that one."""
        held, size = self.seat_token_hashes.get(color, b"") + token_hash, len(token_hash)
        return self.with_seat_tokens(color, held[:size] + held[size:][-LATEST_TOKENS * size :])

    def with_seat_tokens(self, color: Color, hashes: bytes) -> Self:
        return replace(self, seat_token_hashes={**self.seat_token_hashes, color: hashes})

    def with_grants(self, grants: Mapping[bytes, Grant]) -> Self:
        """It keeps only those of tokens that it still knows."""
        held = self.host_token_hash + b"".join(self.seat_token_hashes.values())
        kept = {h: g for h, g in {**self.grants, **grants}.items() if h in held and g != Grant()}
        return replace(self, grants=kept)

    def _former_players(self, game: Game) -> tuple[Ids, ...]:
        known = [*self.former_players, *(seat.ids for seat in self.game.known_seats)]
        seated = [seat.ids for seat in game.seats]
        return tuple(ids for ids in dict.fromkeys(known) if ids not in seated)
