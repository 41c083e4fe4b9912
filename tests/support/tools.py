"""Programs that some tests need and some machines lack: Node, Java, a browser."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from platformdirs import user_cache_path

IN_CI = os.environ.get("CI", "").lower() == "true"
TOOLCHAINS = user_cache_path("ludo-tests") / "toolchains"  # filled by toolchains.py
PATH = os.pathsep.join(
    [
        sysconfig.get_path("scripts"),  # whether or not this Python's environment is activated
        os.environ.get("PATH", os.defpath),
        str(TOOLCHAINS / "libexec" / "kotlin" / "bin"),  # its wrappers in bin need conda activated
        str(TOOLCHAINS / "bin"),
        str(TOOLCHAINS / "lib" / "dotnet"),
    ]
)


def need(*names):
    """The path of the first of these programs found. With none, skips the test; in CI, fails it."""
    for name in names:
        if found := shutil.which(name, path=PATH):
            return found
    return _give_up(f"needs {' or '.join(names)}, which is not on PATH")


def need_jar(name):
    """The same for a Java library, where Debian keeps it."""
    jar = Path("/usr/share/java", f"{name}.jar")
    return str(jar) if jar.exists() else _give_up(f"needs {jar}")


def _give_up(reason):
    return (pytest.fail if IN_CI else pytest.skip)(reason)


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
