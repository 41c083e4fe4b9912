"""The stream cap follows the worker's connections, however gunicorn was told of them."""

from contextlib import ExitStack

import pytest

from tests.support.games import duel
from tests.support.gunicorn import gunicorn
from tests.support.stream import Stream, is_turned_away


@pytest.mark.slow
@pytest.mark.parametrize("how", ["a flag", "the hooks", "a file", "a file with the hook"])
def test_three_of_four_connections_may_be_streams(redis_server, tmp_path, how):
    config = tmp_path / "config.py"
    hook = "from ludo.server.hooks import post_worker_init\n" if "with" in how else ""
    config.write_text(f"{hook}worker_connections = 4\n")
    flags = {
        "a flag": "--worker-connections 4",
        "the hooks": "--worker-connections 4 -c python:ludo.server.hooks",
    }.get(how, f"-c {config}")
    with gunicorn(redis_server, env={"GUNICORN_CMD_ARGS": flags}) as api, ExitStack() as stack:
        table = duel(api)
        for _ in range(3):
            stack.enter_context(Stream(api, table.id, after=0)).until(1)
        assert is_turned_away(api, table.id)
