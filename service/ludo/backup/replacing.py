"""Writing a backup's file so that a failure never costs what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from ludo.backup.file import BadFile, Contents
from ludo.backup.parts import is_data


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file takes that name once it is whole and on the disk. Only its owner may read it."""
    _refuse_other_files(path)
    path = Path(os.path.realpath(path))
    descriptor, name = mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    directory = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


def refuse_to_lose_data(path: Path) -> None:
    """For a backup of nothing. If Redis has been wiped, the earlier one is all that is left."""
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if any(is_data(part.key) for parts in Contents(file) for part in parts):
                raise BadFile("holds data and the store is empty, so it is left as it is")


def _refuse_other_files(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise BadFile("is not a regular file")
    if path.stat().st_size:
        with path.open("rb") as file:
            try:
                Contents(file).require_magic()
            except BadFile:
                raise BadFile("exists and is not a backup, so it is left as it is") from None
