"""Reads the record that a command is given: a file, a game's URL, or standard input."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludo.cli.errors import CommandError

if TYPE_CHECKING:
    from ludo.records.record import Record

MAX_BYTES = 64 * 1024 * 1024  # many times the longest game, however it was reformatted
# Any of a game's addresses in the API, or on the page.
GAME_URL = re.compile(r"(?P<service>[^?#]*?)(?:/v1/games|/?#/\w+)/(?P<id>[^/?#]+)")


class NoRecord(CommandError):
    exit_code = 2


source_argument = click.argument("source", metavar="[FILE | URL | -]", required=False)


def read_record(source: str | None) -> "Record":
    from ludo.errors import Invalid
    from ludo.records.schemas import RecordSchema
    from ludo.schemas.base import load
    from ludo.schemas.parsing import NotJson, read_json
    from ludo.schemas.spelling import respelled

    if source is None and sys.stdin.isatty():
        raise click.UsageError("Name a record's file or a game's URL, or pipe a record in.")
    data = _read(source or "-")
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \r\n"):
        raise NoRecord("The input is empty.")
    try:
        if not isinstance(document := read_json(data), dict):
            raise NoRecord("This is not a Ludo record, which is a JSON object.")
        schema = RecordSchema()
        record: Record = load(schema, respelled(document, schema))
    except NotJson as error:
        raise NoRecord(f"The input {error}") from None
    except Invalid as error:
        pointer, detail = error.flaws[0]
        raise NoRecord(
            detail if pointer == "#" else f"The record's {pointer[2:]}: {detail}"
        ) from None
    return record


def _read(source: str) -> bytes:
    from http.client import HTTPException

    try:
        if source == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif source.lower().startswith(("http://", "https://")):
            data = _download(source)
        else:
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, HTTPException) as error:
        reason = getattr(error, "strerror", None) or error
        raise NoRecord(f"Cannot read {source}: {reason}.") from None
    if len(data) > MAX_BYTES:
        raise NoRecord("The input is far too large to be a Ludo record.")
    return data


def _download(game_url: str) -> bytes:
    from urllib.request import urlopen

    found = GAME_URL.match(game_url)
    url = f"{found['service']}/v1/games/{found['id']}/record" if found else game_url
    with urlopen(url, timeout=30) as response:
        data: bytes = response.read(MAX_BYTES + 1)
    return data
