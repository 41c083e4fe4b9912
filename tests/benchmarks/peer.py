"""Ludo on boardgame.io, from a folder that holds its `server.js`, `drive.js` and `package.json`."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.benchmarks.costs import Cost
from tests.benchmarks.servers import redis_cpu_seconds
from tests.support.redis_server import RedisServer, free_port
from tests.support.waiting import wait_until


class Peer(NamedTuple):
    folder: Path
    port: int
    process: psutil.Process
    redis: RedisServer

    def cost_of_playing(self, games):
        """Whole games, all at once. Each of the four seats listens on a socket."""
        options = {"port": self.port, "pid": self.process.pid, "games": games, "concurrency": games}
        command = ["node", "drive.js", *(f"--{name}={value}" for name, value in options.items())]
        before = redis_cpu_seconds(self.redis)
        result = json.loads(subprocess.check_output(command, cwd=self.folder))
        if result["finished"] != games:
            raise RuntimeError(f"boardgame.io left games unfinished: {result}")
        redis_cpu = redis_cpu_seconds(self.redis) - before
        return Cost(result["server_us"], redis_cpu * 1e6 / result["actions"])


def why_not(folder):
    """None if the comparison can be made."""
    if folder is None:
        return "no --peer was given"
    if not (folder / "server.js").is_file():
        return f"there is no server.js in {folder}"
    return None if shutil.which("node") and shutil.which("npm") else "it needs Node and npm"


@contextmanager
def peer_on_redis(source):
    """Runs a copy, so that nothing is installed into the folder that was given."""
    with TemporaryDirectory(prefix="ludo-peer-") as scratch:
        folder, port = Path(scratch, "peer"), free_port()
        shutil.copytree(source, folder, symlinks=True)
        folder.chmod(0o700)
        if not (folder / "node_modules").exists():
            subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
        with RedisServer(Path(scratch, "redis")) as redis:
            server = subprocess.Popen(
                ["node", "server.js", str(port), str(redis.port)],
                cwd=folder,
                env=os.environ | {"NODE_ENV": "production"},
                stdout=subprocess.DEVNULL,
            )
            try:
                wait_until(lambda: _listens(port), timeout=30, what="boardgame.io to listen")
                yield Peer(folder, port, psutil.Process(server.pid), redis)
            finally:
                server.kill()
                server.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
