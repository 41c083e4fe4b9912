"""What the service must be allowed in Redis. docs/deploying.md gives the same as an ACL."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo.store import keys
from ludo.store.redis.server import Command, Server

# Each command's key, by its name on a shard, and arguments enough for Redis to judge it.
FOR_PLAY = {
    "TIME": "",
    "GET": "receipt:x",
    "SET": "receipt:x x",
    "EXISTS": "receipt:x",
    "DEL": "events:x",
    "PEXPIRE": "receipts:x 1",
    "PEXPIREAT": "game:x 1",
    "HGET": "receipts:x x",
    "HMGET": "game:x x",
    "HSET": "game:x x x",
    "LRANGE": "events:x 0 0",
    "RPUSH": "events:x x",
    "ZADD": "jobs 0 x",
    "ZRANGE": "timers 0 0",
    "ZREM": "timers x",
}
# Without one of these, some games can still be played.
FOR_THE_REST = {
    "TYPE": "game:x",
    "PERSIST": "game:x",
    "EXPIRE": "attempts:x 1",
    "PTTL": "pause:x",
    "UNLINK": "ladder:x",
    "HDEL": "ratings:x x",
    "HEXISTS": "failures:x x",
    "HGETALL": "failures:x",
    "HINCRBY": "score:x x 1",
    "HKEYS": "lanes:x",
    "HSETNX": "lanes:x x x",
    "HVALS": "backlog",
    "LINDEX": "held:x 0",
    "LLEN": "held:x",
    "LPOP": "held:x",
    "LPUSH": "results:x x",
    "LSET": "events:x 0 x",
    "LTRIM": "results:x 0 0",
    "XADD": "feed:x * x x",
    "XLEN": "feed:x",
    "XRANGE": "feed:x - +",
    "XREVRANGE": "feed:x + -",
    "ZCOUNT": "jobs 0 0",
    "ZLEXCOUNT": "pool:x - +",
    "ZREVRANK": "ladder:x x",
    "ZSCORE": "deliveries x",
    "SPUBLISH": "changed:x x",
    "SSUBSCRIBE": "changed:x",
    "SUNSUBSCRIBE": "changed:x",
}
# It changes nothing. Redis raises for a command that has been renamed away.
SCRIPT = """#!lua flags=no-writes
local is_known, is_allowed = pcall(redis.acl_check_cmd, unpack(ARGV))
return is_known and is_allowed and 1 or 0"""


class Denial(NamedTuple):
    command: str
    stops_play: bool


def denials(server: Server, shard: int, scans: bool) -> Iterator[Denial]:
    """`shard` is one that the server holds."""
    key = keys.shared(shard, "game:x")
    samples = [_sample(shard, *item) for item in (FOR_PLAY | FOR_THE_REST).items()]
    samples += [("EVALSHA", "x", 1, key), *[("SCAN", 0)] * scans]
    replies = server.send([("EVAL", SCRIPT, 1, key, *sample) for sample in samples])
    for (command, *_), reply in zip(samples, replies, strict=True):
        if reply != 1:
            yield Denial(str(command), command in (*FOR_PLAY, "EVALSHA"))


def _sample(shard: int, command: str, arguments: str) -> Command:
    words = arguments.split()
    return (command, *(keys.shared(shard, name) for name in words[:1]), *words[1:])
