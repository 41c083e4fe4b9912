from contextlib import closing

from click.testing import CliRunner

from ludo.backup.restoring import restore
from ludo.cli import main
from ludo.store.redis.database import Database
from tests.support.redis_groups import ask
from tests.support.verifying import verify

READS = {
    b"string": ["GET"],
    b"list": ["LRANGE", 0, -1],
    b"hash": ["HGETALL"],
    b"zset": ["ZRANGE", 0, -1, "WITHSCORES"],
    b"stream": ["XRANGE", "-", "+"],
}


def run(*arguments):
    """The `ludo` command, in this process."""
    runner = CliRunner(env={"LUDO_ALLOW_DATA_LOSS": "on", "LUDO_REDIS_TIMEOUT_SECONDS": "30"})
    return runner.invoke(main, [*map(str, arguments)], catch_exceptions=False)


def succeeds(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr
    return result.stderr


def error_of(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    line = result.stderr.splitlines()[-1]
    assert line.startswith("Error: ")
    return line


def database_of(redis):
    return closing(Database(redis.url, 30))


def fill(redis, frames):
    with database_of(redis) as database:
        list(restore(database, frames))


def contents(redis):
    """Every key's type, value and expiry, read without any of the backup's code."""
    found = {}
    for server in redis.primaries() if hasattr(redis, "primaries") else [redis]:
        for key in server.client.keys("*"):
            command, *rest = READS[kind := server.client.type(key)]
            value = ask(server, command, key, *rest)
            if kind == b"hash" and isinstance(value, list):
                value = dict(zip(value[::2], value[1::2], strict=True))
            found[key] = kind, value, server.client.pexpiretime(key)
    return found


def put_every_kind(client, size=1200):
    """With collections of several chunks, and of exactly one."""
    far = 4_000_000_000_000
    client.set("ludo:{0}:format", 3)
    client.set("ludo:{1}:text", bytes(range(256)), pxat=far)
    client.set("ludo:{1}:empty", "")
    for length in (1, 500, size):
        names = [f"ludo:{{{shard}}}:long-{length}" for shard in range(2, 6)]
        client.hset(names[0], mapping={n: bytes([n % 256]) * 70 for n in range(length)})
        client.rpush(names[1], *(n % 7 for n in range(length)))
        client.zadd(names[2], {n: n / 3 for n in range(length)} | {0: float("inf")})
        with client.pipeline(transaction=False) as pipeline:
            for n in range(length):
                pipeline.xadd(names[3], {"n": n}, id=f"{n + 1}-7")
            pipeline.execute()
        for name in names[: 4 if length == size else 0]:
            client.pexpireat(name, far + 1)


def rated_game(parlour, players):
    """It has begun. The first player is red."""
    table = parlour.seat(*players)
    table.roll()
    return table


def counts(parlour, players):
    """Each player's finished games, by four records on different shards. They are one if agreed."""
    on_ladder = {row["player_id"]: row["games"] for row in parlour.ladder()}
    finished = {"status": "finished", "limit": 100}
    return {
        tuple(len(parlour.api.ids("/v1/games", p["token"], **finished)) for p in players),
        tuple(on_ladder.get(player["id"], 0) for player in players),
        tuple(parlour.stats(player)["games_played"] for player in players),
        tuple(len(parlour.results(player)) for player in players),
    }


def assert_verifies(table):
    code, output = verify(table.record())
    assert code == 0, output
