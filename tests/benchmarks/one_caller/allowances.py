"""Reads what the limiter takes from its own keys, so that no price is copied from the service.

A key holds the time at which its allowance will be whole. One that is held in debt does not
expire, and so moves by exactly what is spent.
"""

MINUTE = 60_000_000  # microseconds
DEBT = MINUTE // 3  # outlasts a sample
PATTERN = "ludo:*:allowance:*"


class Allowances:
    def __init__(self, redis):
        self._redis = redis
        self._held_at = {}
        redis.config_set("notify-keyspace-events", "K$")
        self._writes = redis.pubsub()
        self._writes.psubscribe(f"__keyspace@0__:{PATTERN}")

    def close(self):
        self._writes.close()

    def written(self):
        """The keys written since the last call. Most expire too soon to be found by a scan."""
        self._writes.ping()
        keys = set()
        while (message := self._writes.get_message(timeout=10))["type"] != "pong":
            if message["type"] == "pmessage":
                keys.add(message["channel"].split(b":", 1)[1])
        return keys

    def refill(self):
        for key in self._redis.keys(PATTERN):
            self._redis.delete(key)

    def hold(self, keys):
        self._held_at = {key: self._owe(key, DEBT) for key in keys}

    def spent(self):
        """The share of each held allowance that has gone since it was held."""
        return {
            key: (int(self._redis.get(key) or at) - at) / MINUTE
            for key, at in self._held_at.items()
        }

    def use_up(self, key):
        self._owe(key, 2 * MINUTE)

    def _owe(self, key, debt):
        seconds, microseconds = self._redis.time()
        whole_at = seconds * 1_000_000 + microseconds + debt
        self._redis.set(key, whole_at)
        return whole_at
