import json
import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

import psutil
import pytest

from ludo.testing import running_service
from tests.cli.helpers import refusal
from tests.support.client import Api, ok, refused
from tests.support.receiver import Receiver
from tests.support.service import LUDO, environment, is_running, kill_all
from tests.support.steering import SteeredApi
from tests.support.waiting import wait_until

SERVE = [*LUDO, "serve", "--ephemeral"]
HARNESS = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])", *SERVE]


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("t")  # short, so that a socket's path fits


@contextmanager
def started(command, scratch, **variables):
    """The process, what it printed, and all of the processes that it comes to."""
    env = environment(TMPDIR=str(scratch), HOME=str(scratch), **variables)
    with psutil.Popen(command, env=env, stdout=PIPE, stderr=PIPE, start_new_session=True) as root:
        family = [root]
        try:
            printed = json.loads(root.stdout.readline())
            family += root.children(recursive=True)
            yield root, printed, family
        finally:
            kill_all(family)


def test_it_is_ready_for_an_apps_tests_whatever_the_variables_say(scratch, api, redis_server):
    real = {"LUDO_REDIS_URL": redis_server.url, "LUDO_PORT": "tcp://10.0.0.1:80"}
    limited = {"LUDO_RATE_LIMITS": "on", "LUDO_CREATES_PER_MINUTE": "1"}
    with started(SERVE, scratch, **real, **limited) as (root, printed, family), Receiver() as hook:
        assert printed.keys() == {"url", "app_id", "app_key"}
        own = Api(printed["url"])
        ok(own.post("/v1/webhooks", {"url": hook.url}, printed["app_key"]), 201)
        guest = own.sign_in(app_id=printed["app_id"])
        first, _ = own.create(guest["token"]), own.create(guest["token"])
        assert hook.items(1)
        refused(api.get(first.path), "not_found")
        root.terminate()
        assert (root.communicate(), root.returncode) == ((b"", b""), 0)
        assert not any(map(is_running, family))
        assert list(scratch.iterdir()) == []


def test_it_has_the_controls_and_a_seed_gives_the_same_dice_as_in_python(scratch):
    command = [*SERVE, "--workers", "2", "--seed", "लूडो"]
    with started(command, scratch) as (_, printed, _), running_service(seed="लूडो") as other:
        api = SteeredApi(*printed.values())
        table = api.create(seats=2, clock={"seconds": 60, "max_timeouts": 1})
        assert (
            table.game["dice"]["commitment"] == Api(other.url).create().game["dice"]["commitment"]
        )
        api.advance(60)
        assert table.fetch()["status"] == "finished"


@pytest.mark.parametrize("victim", ["parent", "service", "group"])
def test_it_leaves_nothing_behind_after_a_kill(scratch, victim):
    with started(HARNESS, scratch) as (parent, _, family):
        [service] = parent.children()
        [folder] = (Path(redis.cwd()) for redis in family if redis.name().endswith("-server"))
        assert folder.exists()
        if victim == "group":
            os.killpg(parent.pid, signal.SIGKILL)
        else:
            {"parent": parent, "service": service}[victim].kill()
        wait_until(lambda: not any(map(is_running, family)))
        wait_until(lambda: not folder.exists())
        assert list(scratch.iterdir()) == []


def test_it_does_not_start_if_its_parent_has_gone_already(scratch):
    # The subshell waits for the shell to end, and then becomes the service.
    script = '(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; exec "$@") & echo $!'
    env = environment(TMPDIR=str(scratch))
    with psutil.Popen(
        ["sh", "-c", script, "sh", *SERVE],
        env=env,
        stdout=PIPE,
        stderr=STDOUT,
        start_new_session=True,
    ) as shell:
        service = psutil.Process(int(shell.stdout.readline()))
        shell.wait()
        said = shell.stdout.readline()
        kill_all([service])
    assert b"which has gone" in said
    assert list(scratch.iterdir()) == []


def test_it_ends_if_nobody_is_left_to_read_its_line(scratch):
    with psutil.Popen(
        SERVE, env=environment(TMPDIR=str(scratch)), stdout=PIPE, stderr=PIPE
    ) as root:
        root.stdout.close()
        try:
            root.wait(60)
        finally:
            kill_all([root])
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("flag", ["--redis-url=redis://localhost", "--data-dir=games"])
def test_it_takes_no_place_to_keep_games(flag):
    assert flag.partition("=")[0] in refusal("--ephemeral", flag)
