"""A backup's file: a gzip stream of MAGIC and then frames, each a length and MessagePack.

The frames are a header, lists of parts, and a trailer. gzip's checksum covers them all.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from msgspec import DecodeError, Struct, msgpack

from ludo import __version__
from ludo.backup.parts import Part, is_data

MAGIC = b"Ludo backup\n"
VERSION = 1  # of this layout and of the parts. The data has a format of its own.
COMPRESSION = 1  # most values are compact already, so more would only take longer
LONGEST_FRAME = 2**30
GZIP_START, SNAPSHOT_STARTS = b"\x1f\x8b", (b"REDIS", b"VALKEY")


class BadFile(Exception):
    """Its message follows the file's name."""


class Header(Struct):
    version: int
    release: str


class Trailer(Struct):
    taken_at: int  # in milliseconds. It is known only at the end.
    parts: int


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._stream = gzip.GzipFile("", "wb", COMPRESSION, file)
        self._count, self.has_data = 0, False
        self._stream.write(MAGIC)
        self._write(Header(VERSION, __version__))

    def add(self, parts: list[Part]) -> None:
        self._count += len(parts)
        self.has_data = self.has_data or any(is_data(part.key) for part in parts)
        self._write(parts)

    def finish(self, taken_at: int) -> None:
        self._write(Trailer(taken_at, self._count))

    def close(self) -> None:
        self._stream.close()

    def _write(self, frame: Header | list[Part] | Trailer) -> None:
        data = msgpack.encode(frame)
        self._stream.write(len(data).to_bytes(4) + data)


class Contents:
    """Each iteration reads the file from its start, and raises BadFile unless it is whole."""

    header: Header
    trailer: Trailer

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __iter__(self) -> Iterator[list[Part]]:
        with _naming_damage(), self._open() as stream:
            self.header = _read_frame(stream, Header)
            if self.header.version > VERSION:
                raise BadFile(
                    f"was written by release {self.header.release}, in a layout that this release "
                    "cannot read"
                )
            count = 0
            while isinstance(frame := _read_frame(stream, list[Part] | Trailer), list):
                count += len(frame)
                yield frame
            if stream.read(1) or frame.parts != count:  # reading to the end checks the sum
                raise BadFile("is damaged: its trailer does not match its contents")
            self.trailer = frame

    def require_magic(self) -> None:
        with _naming_damage():
            self._open().close()

    def _open(self) -> gzip.GzipFile:
        self._file.seek(0)
        if not (start := self._file.read(8)):
            raise BadFile("is empty")
        if start.startswith(SNAPSHOT_STARTS):
            raise BadFile("is a Redis snapshot (RDB), and not a file from `ludo backup`")
        self._file.seek(0)
        stream = gzip.GzipFile(mode="rb", fileobj=self._file)
        if not start.startswith(GZIP_START) or stream.read(len(MAGIC)) != MAGIC:
            raise BadFile("is not a file from `ludo backup`")
        return stream


def _read_frame(stream: gzip.GzipFile, kind: Any) -> Any:
    if (length := int.from_bytes(_read_exactly(stream, 4))) > LONGEST_FRAME:
        raise BadFile("is damaged: a frame has an impossible length")
    return msgpack.decode(_read_exactly(stream, length), type=kind)


def _read_exactly(stream: gzip.GzipFile, length: int) -> bytes:
    if len(data := stream.read(length)) < length:
        raise EOFError
    return data


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BadFile("is cut short, or damaged so that its end is missing") from None
    except (gzip.BadGzipFile, zlib.error, DecodeError, UnicodeDecodeError) as error:
        raise BadFile(f"is damaged: {error}") from None
