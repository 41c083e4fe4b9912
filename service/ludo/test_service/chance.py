"""Choices that follow from a seed, and from nothing that differs between two runs of a test."""

import hmac
import threading
from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any

from ludo.store import keys
from ludo.store.chance import Chance
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

GAMES_KEY = keys.shared(0, "test:games")  # by series, how many have been stored
PLAYERS_KEY = keys.shared(0, "test:players")
AS_LETTERS = str.maketrans("0123456789", "abcdefghij")
LONGEST_TURN_WAIT_SECONDS = 5  # so that a client that is slow to send its body holds up no other


class SeededChance(Chance):
    def __init__(self, database: Database, seed: str) -> None:
        self._database = database
        self._seed = seed.encode(errors="surrogatepass")  # a command line may hold any bytes
        self._turn = threading.Lock()

    def dice_secret(self, commit: Commit, series: str) -> bytes:
        """The game's own commit counts it, so no repeat, refusal or lost race uses a secret up."""
        count = self._database.call("HGET", GAMES_KEY, series)
        commit.expect(count, "HGET", GAMES_KEY, series)
        commit.write("HINCRBY", GAMES_KEY, series, 1)
        return self._derive(f"dice {int(count or 0)} {series}")

    def random_for(self, topic: str) -> Random:
        return Random(self._derive(f"random {topic}"))

    def new_player_id(self, shard: int) -> str:
        """Random, but in the order of their making."""
        number = self._database.call("HINCRBY", PLAYERS_KEY, "count", 1)
        place = f"{number:08}".translate(AS_LETTERS)
        return f"player_{shard:02}{place}{super().new_player_id(shard)[-16:]}"

    def new_guest_id(self, shard: int) -> str:
        """An id begins with its shard, which would otherwise come from the idempotency key."""
        return self.new_player_id(0)

    def in_turn(self, view: Callable[..., Any]) -> Callable[..., Any]:
        """For a route that makes games. In a crowd, all but one would lose the race to count."""

        @wraps(view)
        def wait_and_answer(**arguments: Any) -> Any:
            has_turn = self._turn.acquire(timeout=LONGEST_TURN_WAIT_SECONDS)
            try:
                return view(**arguments)
            finally:
                if has_turn:
                    self._turn.release()

        return wait_and_answer

    def _derive(self, topic: str) -> bytes:
        return hmac.digest(topic.encode(), self._seed, "sha256")
