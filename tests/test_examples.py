"""What is in examples/ works as it stands."""

import json
import sys
from pathlib import Path
from subprocess import PIPE, Popen

from tests.cli.helpers import ludo

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_bot_has_twenty_lines_and_beats_easy():
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 20
    with Popen([sys.executable, EXAMPLES / "bot.py", "0"], stdout=PIPE, text=True) as bot:
        try:
            url = bot.stdout.readline().strip()
            played = ludo("arena", url, "easy", "--games=20", "--jobs=1", "--json")
        finally:
            bot.kill()
    its, easys = json.loads(played.stdout)["results"]
    assert its["name"] == url
    assert its["wins"] > easys["wins"]
