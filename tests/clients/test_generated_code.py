import re

import pytest

from ludo_client.operations import Api, AsyncApi
from scripts.generating import generated_files
from tests.support.contract import SPEC


def test_the_libraries_have_not_drifted_from_the_spec():
    stale = [path.name for path, text in generated_files().items() if path.read_text() != text]
    assert stale == [], "run scripts/generate"


@pytest.mark.parametrize("api", [Api, AsyncApi])
def test_every_operation_has_a_method(api):
    items = [item for path in SPEC["paths"].values() for item in path.values()]
    ids = {item["operationId"] for item in items if "operationId" in item}
    methods = [name for name in vars(api) if not name.startswith("_")]
    assert {re.sub("_(.)", lambda found: found[1].upper(), name) for name in methods} == ids
