"""A player's last ladder games: whom they met, and whether they kept anyone waiting."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from ludo.store.keys import digest

GAMES_KEPT = 10
MOST_STRIKES = 3  # among those
FIRST_COOL_DOWN_MS, LONGEST_COOL_DOWN_MS = 5 * 60 * 1000, 24 * 60 * 60 * 1000


class LadderGame(NamedTuple):
    opponents: tuple[int, ...]  # as short hashes, which are small and name nobody
    is_strike: bool  # a no-show, or a loss on time


class Conduct(Struct, frozen=True, array_like=True, omit_defaults=True):
    games: tuple[LadderGame, ...] = ()  # oldest first
    cool_downs: int = 0  # since they last had no strike among those games
    cooling_until: int = 0

    def has_met(self, player_id: str, within: int = GAMES_KEPT) -> bool:
        hashed = _short_hash(player_id)
        return any(hashed in game.opponents for game in self.games[-within:])

    def after_game(self, opponent_ids: Iterable[str], is_strike: bool, at: int) -> "Conduct":
        game = LadderGame(tuple(map(_short_hash, opponent_ids)), is_strike)
        games = (*self.games, game)[-GAMES_KEPT:]
        strikes = sum(each.is_strike for each in games)
        if not is_strike or strikes < MOST_STRIKES:
            return Conduct(games, self.cool_downs if strikes else 0, self.cooling_until)
        lasts_ms = min(FIRST_COOL_DOWN_MS << self.cool_downs, LONGEST_COOL_DOWN_MS)
        return Conduct(games, self.cool_downs + 1, max(at + lasts_ms, self.cooling_until))


NO_CONDUCT = Conduct()


def _short_hash(player_id: str) -> int:
    return int.from_bytes(digest(player_id)[:4])
