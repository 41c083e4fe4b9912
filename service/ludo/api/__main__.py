"""Prints the spec: `python -m ludo.api > openapi/openapi.json`."""

import sys

from ludo.api import build
from ludo.settings import Settings
from ludo.usecases.services import Services

# Nothing connects to this Redis.
app = build(Services(Settings(redis_url="redis://localhost")))
sys.stdout.buffer.write(app.extensions["ludo.api"].document)
