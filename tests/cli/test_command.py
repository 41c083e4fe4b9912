import subprocess
import sys

from ludo import __version__
from tests.cli.helpers import ludo


def test_version():
    assert ludo("--version").stdout == f"ludo {__version__}\n"


def test_help_names_every_flag():
    text = ludo("serve", "--help").stdout
    for flag in ("--host", "--port", "--workers", "--redis-url", "--data-dir"):
        assert flag in text


def imported_by(modules):
    code = f"import sys, {modules}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_help_imports_nothing_heavy():
    assert not imported_by("ludo.cli") & {"flask", "gevent", "gunicorn", "redis", "rattler"}


def test_the_master_imports_nothing_that_gevent_must_patch_first():
    master = imported_by("ludo.cli.embedded, ludo.server.master, ludo.cli.preflight")
    assert not master & {"flask", "redis", "rattler", "ludo.app", "ludo.store"}
