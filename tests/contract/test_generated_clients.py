"""Clients are generated afresh from the spec, outside the checkout, and used unedited."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.client import ok
from tests.support.contract import SPEC_PATH
from tests.support.tools import need, run

HERE = Path(__file__).parent


def check_played_out(api, printed):
    game = ok(api.get(f"/v1/games/{printed.split()[-1]}"))
    presets = {preset["name"]: preset["rules"] for preset in ok(api.get("/v1/rulesets"))["presets"]}
    assert game["status"] == "finished"
    assert game["winners"] in (["green"], ["blue"])
    assert game["rules"] == presets["beads"], "the client sent options of its own"


def test_a_python_client_plays_a_whole_game(service, live_api, tmp_path):
    shutil.copy(HERE / "python" / "play.py", tmp_path)
    options = ("--meta=none", "--output-path=ludo_client", "--fail-on-warning")
    run("openapi-python-client", "generate", f"--path={SPEC_PATH}", *options, cwd=tmp_path)
    printed = run(sys.executable, "play.py", service.url, cwd=tmp_path, no_proxy="*")
    check_played_out(live_api, printed)


def test_the_node_example_passes_and_its_types_serve_another_client(service, live_api, tmp_path):
    """In one test, so that the packages are installed and the types checked once."""
    need("node")
    shutil.copytree(SPEC_PATH.parent, tmp_path / "openapi")
    folder, built = tmp_path / "examples/node", shutil.ignore_patterns("node_modules", "build")
    shutil.copytree(HERE.parents[1] / "examples/node", folder, ignore=built)
    shutil.copy(HERE / "typescript" / "play.ts", folder)
    run("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", cwd=folder)
    assert re.search(r"\bpass 1\b", run("npm", "test", cwd=folder))
    check_played_out(live_api, run("node", "build/play.js", service.url, cwd=folder))


@pytest.mark.parametrize(("generator", "suffix"), [("kotlin", "kt"), ("swift6", "swift")])
def test_a_mobile_client_is_generated_cleanly(generator, suffix, tmp_path):
    need("java")
    options = (f"--input-spec={SPEC_PATH}", f"--generator-name={generator}")
    printed = run("openapi-generator-cli", "generate", *options, cwd=tmp_path)
    assert [line for line in printed.splitlines() if "ERROR" in line or "WARN" in line] == []
    made = {path.stem.lower() for path in tmp_path.rglob(f"*.{suffix}")}
    assert made >= {"gamesapi", "playapi", "game", "event", "problem", "seatcolor"}
