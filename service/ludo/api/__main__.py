"""Prints the spec: `python -m ludo.api > openapi/openapi.json`."""

import sys

from ludo.api import build
from ludo.settings import Settings
from ludo.usecases.backend import Backend

# Nothing connects to this Redis.
app = build(Backend(Settings(redis_url="redis://localhost")))
sys.stdout.buffer.write(app.extensions["ludo.api"].document)
