"""Writes the parts of the client libraries that come from the OpenAPI spec."""

import json
from pathlib import Path

from scripts.generating import javascript, python
from scripts.generating.spec import Spec

ROOT = Path(__file__).resolve().parents[2]


def generated_files() -> dict[Path, str]:
    spec = Spec(json.loads((ROOT / "openapi/openapi.json").read_text(encoding="utf-8")))
    return {
        ROOT / "clients/js/spec.d.ts": javascript.types(spec),
        ROOT / "clients/js/src/operations.js": javascript.operations(spec),
        ROOT / "clients/python/ludo_client/types.py": python.types(spec),
        ROOT / "clients/python/ludo_client/operations.py": python.operations(spec),
    }
