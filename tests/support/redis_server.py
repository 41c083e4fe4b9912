"""A real Redis for tests, on a loopback port."""

import random
import signal
import socket
import subprocess
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from ludo.cli.embedded.program import find_server
from tests.support.waiting import wait_until

__all__ = ["RedisServer", "free_port", "wait_until"]

# Below the range from which the kernel picks ports, so no connection takes one by chance.
PORTS = range(20_000, 32_000)
_claims = []


def free_port():
    """A TCP port that no other test process is given for as long as this one lives."""
    for port in random.SystemRandom().sample(PORTS, 200):
        # Holding the UDP port of the same number is the claim.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise RuntimeError("no free port")


class RedisServer:
    """Keeps nothing across a restart unless `extra_args` say so ("--appendonly", "yes")."""

    def __init__(self, directory: Path, *extra_args: str, cluster: bool = False):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0))
        self._directory = directory
        self._cluster = cluster
        self._process = None
        self._args = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        if cluster:
            self._args += ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
            self._args += ["--cluster-announce-ip", "127.0.0.1"]
        self._args += extra_args

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self._directory.mkdir(parents=True, exist_ok=True)
        with (self._directory / "redis.log").open("ab") as log:
            self._process = subprocess.Popen(
                [find_server(), *self._args], cwd=self._directory, stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, what="Redis to answer")
            if self._cluster:
                self._take_all_slots()
        except BaseException:
            self.kill()
            raise

    def stop(self):
        self.resume()
        self._end(signal.SIGTERM)

    def kill(self):
        self._end(signal.SIGKILL)

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def _end(self, signal_number):
        self._process.send_signal(signal_number)
        self._process.wait(10)
        self.client.connection_pool.disconnect()

    def _answers(self):
        if self._process.poll() is not None:
            raise RuntimeError("Redis ended:\n" + (self._directory / "redis.log").read_text())
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def _take_all_slots(self):
        def info():
            return self.client.execute_command("CLUSTER INFO")

        if int(info()["cluster_slots_assigned"]) == 0:
            self.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: info()["cluster_state"] == "ok", what="the cluster to form")
