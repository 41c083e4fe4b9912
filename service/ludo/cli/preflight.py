"""The doctor's checks of an operator's Redis, before serving.

They run as a program of their own. A Redis client imported by the master would keep locks
and sockets from before gevent's patching, and hand them to every worker.
"""

import pickle
import subprocess
import sys

from ludo.cli.doctor import check_redis
from ludo.cli.errors import CommandError, last_line
from ludo.settings import Settings


def check_redis_apart(settings: Settings) -> list[str]:
    """Returns warnings about the server's configuration, or raises if it cannot be used."""
    result = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(settings),  # Not an argument, which other users could read.
        capture_output=True,
    )
    if result.returncode:
        raise CommandError(last_line(result.stderr.decode(errors="replace")))
    return result.stdout.decode(errors="replace").splitlines()


if __name__ == "__main__":
    _, warnings, errors = check_redis(pickle.load(sys.stdin.buffer))
    for warning in warnings:
        print(warning)
    sys.exit(errors[0] if errors else 0)
