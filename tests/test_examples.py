"""What is in examples/ works as it stands."""

import json
import re
import shutil
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from tests.cli.helpers import ludo
from tests.support.tools import run

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("dice", ["one", "two", "stacked"])
def test_the_bot_has_twenty_lines_and_beats_easy(dice):
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 20
    with Popen([sys.executable, EXAMPLES / "bot.py", "0"], stdout=PIPE, text=True) as bot:
        try:
            url = bot.stdout.readline().strip()
            rules = f"--rules={json.dumps({'dice': dice})}"
            played = ludo("arena", url, "easy", rules, "--games=20", "--jobs=1", "--json")
        finally:
            bot.kill()
    its, easys = json.loads(played.stdout)["results"]
    assert its["name"] == url
    assert its["wins"] > easys["wins"]


@pytest.mark.slow
def test_the_node_example_passes(tmp_path):
    built = shutil.ignore_patterns("node_modules", "build")
    shutil.copytree(EXAMPLES.parent / "clients/js", tmp_path / "clients/js", ignore=built)
    folder = shutil.copytree(EXAMPLES / "node", tmp_path / "examples/node", ignore=built)
    run("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", cwd=folder)
    assert re.search(r"\bpass 1\b", run("npm", "test", cwd=folder))
