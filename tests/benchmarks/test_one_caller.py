import json
import re

import pytest

from tests.benchmarks.one_caller.cases import CASES

HEADING = "## What one caller can take"
PAGES = {"/", "/docs"}


@pytest.fixture
def operations(pytestconfig):
    spec = json.loads((pytestconfig.rootpath / "openapi/openapi.json").read_text())
    return PAGES | {
        operation["operationId"]
        for path in spec["paths"].values()
        for method, operation in path.items()
        if method != "parameters"
    }


def test_every_operation_has_a_case(operations):
    assert {case.operation for case in CASES} == operations


def test_every_operation_has_a_row_in_the_docs(operations, pytestconfig):
    page = (pytestconfig.rootpath / "docs/operating.md").read_text()
    section = page.partition(f"\n{HEADING}\n")[2].partition("\n## ")[0]
    first_cells = re.findall(r"^\|(.*?)\|", section, re.MULTILINE)
    assert set(re.findall(r"`(.*?)`", " ".join(first_cells))) == operations
