"""Checking an operator's Redis before serving.

The check runs as a program of its own. A Redis client imported by the master would keep locks
and sockets from before gevent's patching, and hand them to every worker.
"""

import json
import subprocess
import sys

from ludo.cli.errors import CommandError, last_line


def check_redis_apart(url: str, timeout: float, replicas: int) -> list[str]:
    """Returns warnings about the server's configuration, or raises if it cannot be used."""
    result = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps(
            [url, timeout, replicas]
        ),  # Not an argument, which other users could read.
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise CommandError(last_line(result.stderr))
    return result.stdout.splitlines()


if __name__ == "__main__":
    from ludo.store.errors import Unavailable
    from ludo.store.redis.health import check_redis

    try:
        for warning in check_redis(*json.load(sys.stdin)):
            print(warning)
    except Unavailable as error:
        sys.exit(str(error))
