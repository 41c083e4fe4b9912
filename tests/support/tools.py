"""Programs that some tests need and some machines lack: Node, Java, a browser."""

import os
import shutil
import subprocess
import sysconfig

import pytest

IN_CI = os.environ.get("CI", "").lower() == "true"
# This Python's own scripts come first, whether or not its environment is activated.
PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])


def need(*names):
    """The path of the first of these programs found. With none, skips the test; in CI, fails it."""
    for name in names:
        if found := shutil.which(name, path=PATH):
            return found
    give_up = pytest.fail if IN_CI else pytest.skip
    return give_up(f"needs {' or '.join(names)}, which is not on PATH")


def run(program, *arguments, cwd=None, **variables):
    """All that a program prints. It must succeed."""
    done = subprocess.run(
        [need(program), *arguments],
        cwd=cwd,
        env=os.environ | {"PATH": PATH} | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, f"{program} failed:\n{done.stdout}"
    return done.stdout
