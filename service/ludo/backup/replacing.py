"""Writing a backup's file so that a failure never costs what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from ludo.backup.file import BadFile, Contents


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
