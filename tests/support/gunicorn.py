"""Plain gunicorn, serving the app with some of its intervals changed."""

import importlib
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from ludo import app
from tests.cli.helpers import is_ready
from tests.support.client import Api
from tests.support.redis_server import free_port
from tests.support.service import environment, kill_all
from tests.support.waiting import wait_until

INTERVALS = {
    "heartbeat": ("ludo.games.live.streams", "HEARTBEAT_SECONDS"),
    "recheck": ("ludo.store.listeners", "RECHECK_SECONDS"),
    "stall": ("ludo.http.connection", "STALL_SECONDS"),
    "silence": ("ludo.server.request_body", "SILENCE_SECONDS"),
    "whole_body": ("ludo.server.request_body", "WHOLE_BODY_SECONDS"),
    "unread_reply": ("ludo.server.client_limits", "UNREAD_REPLY_SECONDS"),
}
NEVER = 3600


def create_app(intervals):
    for interval, seconds in intervals.items():
        module, name = INTERVALS[interval]
        constants = vars(importlib.import_module(module))
        assert name in constants
        constants[name] = seconds
    return app.create_app()


@contextmanager
def gunicorn(redis, *flags, env=None, **intervals):
    """Yields a client, whose `process` is gunicorn's master."""
    address = f"127.0.0.1:{free_port()}"
    command = ["gunicorn", "-k", "gevent", "-b", address, "--no-control-socket", *flags]
    process = psutil.Popen(
        [
            sys.executable,
            "-m",
            *command,
            "--log-level=warning",
            f"{__name__}:create_app({intervals})",
        ],
        cwd=Path(__file__).parents[2],
        env=environment(LUDO_REDIS_URL=redis.url, LUDO_RATE_LIMITS="off", **env or {}),
        stdin=subprocess.DEVNULL,
    )
    api = Api(f"http://{address}")
    api.process = process
    try:
        wait_until(lambda: is_ready(f"http://{address}"), timeout=60, what="gunicorn to answer")
        yield api
    finally:
        api.http.close()
        if process.is_running():
            kill_all([process, *process.children()])
            process.wait()
