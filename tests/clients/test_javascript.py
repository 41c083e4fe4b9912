"""Runs the JavaScript library's own tests, which are in library.test.mjs."""

import re
from pathlib import Path

from tests.support.tools import run

TESTS = Path(__file__).with_name("library.test.mjs")


def test_the_library(ludo_service):
    service = {"URL": ludo_service.url, "KEY": ludo_service.app_key, "APP": ludo_service.app_id}
    printed = run("node", "--test", "--test-reporter=tap", TESTS, **service)
    assert f"# pass {len(re.findall('^test[(]', TESTS.read_text(), re.MULTILINE))}\n" in printed
