"""The random choices that can change how play goes. A seeded test service makes them repeat."""

import secrets
from random import Random, SystemRandom

from ludo.game.dice import SECRET_BYTES
from ludo.store import keys
from ludo.store.commit import Commit

_SYSTEM = SystemRandom()


class Chance:
    """Nothing that it gives can be foreseen."""

    def dice_secret(self, commit: Commit, series: str) -> bytes:
        """For the next game of some series, which that commit is to store."""
        return secrets.token_bytes(SECRET_BYTES)

    def random_for(self, topic: str) -> Random:
        return _SYSTEM

    def new_player_id(self, shard: int) -> str:
        """Ids order the players who reached one rating at one moment."""
        return keys.new_id("player", shard)

    def new_guest_id(self, shard: int) -> str:
        """A guest can be on any shard, so long as a repeat of the request gets the same one."""
        return self.new_player_id(shard)
