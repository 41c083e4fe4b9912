"""A worker's files in the shared metrics directory, put back if a temp-file cleaner takes them."""

import os
import shutil
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO


class _Identity:
    """prometheus-client names its files by this, and opens them again when it gets another."""

    def __str__(self) -> str:
        return str(os.getpid())


class MetricFiles:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._identity = _Identity()
        self._held: dict[Path, BinaryIO] = {}
        self._make_directory()

    def identity(self) -> object:
        return self._identity

    def hold(self) -> None:
        """Counts go on into a removed file, which only those who have it open can read."""
        paths = self._directory.glob(f"*_{self._identity}.db")
        self._held = {path: path.open("rb", buffering=0) for path in paths}

    def restore(self) -> bool:
        """Whether any was missing."""
        missing = [path for path in self._held if not path.exists()]
        for path in missing:
            self._make_directory()
            self._put_back(path)
            self._identity = _Identity()
        return bool(missing)

    def _put_back(self, path: Path) -> None:
        # Under another name until it is whole, since a scrape may read it at any moment.
        descriptor, draft = mkstemp(dir=self._directory)
        try:
            with os.fdopen(descriptor, "wb") as copy:
                self._held[path].seek(0)
                shutil.copyfileobj(self._held[path], copy)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        removed, self._held[path] = self._held[path], path.open("rb", buffering=0)
        removed.close()

    def _make_directory(self) -> None:
        self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
