"""Finds when Redis could not take a commit, by asking it directly and not through the service."""

import threading
import time
from contextlib import suppress

import redis

from ludo.store import keys

EVERY_SECONDS = 0.2
SILENT_SECONDS = 0.5
# Those that every timeout's commit uses, with arguments enough for an ACL check.
COMMIT_COMMANDS = {"HSET": "'a', 'b'", "RPUSH": "'a'", "ZADD": "1, 'a'", "XADD": "'*', 'a', 'b'"}
# Redis will not start a script with this first line on a replica, or over its maxmemory.
SCRIPT = "#!lua\nreturn " + " and ".join(
    f"redis.acl_check_cmd('{name}', KEYS[1], {rest})" for name, rest in COMMIT_COMMANDS.items()
)


class Probe:
    """Notes in `unwritable`, by shard, when each round began in which no server would write it.

    Redis came back after the last such time, so lateness that counts from it is never too small.
    """

    def __init__(self, ports, unwritable):
        self._unwritable = unwritable
        self._connections = [
            redis.Connection(host="127.0.0.1", port=port, socket_timeout=SILENT_SECONDS, protocol=2)
            for port in ports
        ]
        self._shards = {connection: set() for connection in self._connections}  # as last found
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        for connection in self._connections:
            connection.disconnect()

    def _run(self):
        while not self._stopping.wait(EVERY_SECONDS):
            began, left = time.time(), set(range(keys.SHARDS))
            for connection, shards in self._shards.items():
                self._shards[connection] = _writable(connection, shards)
                left -= self._shards[connection]
            for connection, shards in self._shards.items():
                shards |= _writable(connection, left)
                left -= shards
            for shard in left:
                self._unwritable.setdefault(shard, []).append(began)


def _writable(connection, shards):
    if not shards:
        return set()
    found = set()
    commands = [("EVAL", SCRIPT, 1, keys.shared(shard, "probe")) for shard in shards]
    with suppress(redis.RedisError):
        connection.send_packed_command(connection.pack_commands(commands))
        for shard in shards:
            with suppress(redis.ResponseError):
                if connection.read_response():
                    found.add(shard)
    if not found:  # the address may lead to another server by now
        connection.disconnect()
    return found
