"""Where the library keeps what must outlive the process."""

import json
import os
import tempfile
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

PREFIX = "ludo."

Storage = MutableMapping[str, str]


class FileStorage(Storage):
    """A folder with a file for each item, which only its owner can read."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = Path(folder).expanduser().absolute()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def __getitem__(self, name: str) -> str:
        try:
            return self._file_of(name).read_text(encoding="utf-8")
        except FileNotFoundError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, text: str) -> None:
        # A rename cannot be half done when the process is killed.
        descriptor, draft = tempfile.mkstemp(prefix="draft.", dir=self._folder)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        Path(draft).replace(self._file_of(name))

    def __delitem__(self, name: str) -> None:
        self._file_of(name).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        return iter([unquote(file.name) for file in self._folder.glob(f"{PREFIX}*")])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _file_of(self, name: str) -> Path:
        return self._folder / quote(name, safe="")


class Store:
    """JSON by name."""

    def __init__(self, storage: Storage) -> None:
        if not isinstance(storage, MutableMapping):
            raise TypeError("`storage` must be a mapping, such as FileStorage(folder).")
        self._storage = storage

    def read(self, name: str) -> Any:
        try:
            return json.loads(self._storage.get(PREFIX + name) or "null")
        except ValueError as error:
            raise ValueError(f"The stored item {PREFIX}{name} is damaged. {error}") from None

    def read_all(self, prefix: str) -> list[Any]:
        """The values whose names begin so."""
        names = [name for name in self._storage if name.startswith(PREFIX + prefix)]
        return list(filter(None, (self.read(name.removeprefix(PREFIX)) for name in names)))

    def write(self, name: str, value: object) -> None:
        self._storage[PREFIX + name] = json.dumps(value)

    def remove(self, name: str) -> None:
        if PREFIX + name in self._storage:
            del self._storage[PREFIX + name]
