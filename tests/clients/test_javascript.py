"""Runs the JavaScript library's own tests, which are in library.test.mjs."""

import re
from pathlib import Path

from ludo.testing import running_service
from tests.support.tools import run

TESTS = Path(__file__).with_name("library.test.mjs")


def test_the_library():
    with running_service() as service:  # of its own, since they move its time
        variables = {"URL": service.url, "KEY": service.app_key, "APP": service.app_id}
        printed = run("node", "--test", "--test-reporter=tap", TESTS, **variables)
    assert f"# pass {len(re.findall('^test[(]', TESTS.read_text(), re.MULTILINE))}\n" in printed
