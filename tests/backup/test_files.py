"""A file that is not a whole backup changes nothing, and a failed backup costs no earlier one."""

import gzip
import os
from random import Random

import pytest

from ludo.backup import file as layout
from ludo.backup.file import BadFile, Contents, Writer
from ludo.backup.parts import Value
from tests.backup.helpers import contents, error_of, put_every_kind, succeeds
from tests.support.redis_groups import ask


def write(file, stored_format=b"3"):
    with file.open("wb") as output:
        writer = Writer(output)
        writer.add([Value(b"ludo:{0}:format", "string", [stored_format])])
        writer.add([Value(b"ludo:{1}:text", "string", [Random(1).randbytes(300)])])
        writer.finish(0)
        writer.close()
    return file.read_bytes()


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 0x10]) + data[index + 1 :]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda whole: whole[: len(whole) // 2], "is cut short"),
        (lambda whole: whole[:-1], "is cut short"),
        (lambda whole: gzip.compress(gzip.decompress(whole)[:-22]), "is cut short"),
        (lambda whole: flipped(whole, len(whole) // 2), "damaged"),
        (lambda whole: whole + whole, "is damaged"),
        (lambda _: b"some notes\n", "is not a file from `ludo backup`"),
        (lambda _: gzip.compress(b"some notes\n"), "is not a file from `ludo backup`"),
        (lambda _: b"REDIS0010\xfa", "is a Redis snapshot"),
    ],
)
def test_a_bad_file_is_refused_before_any_store_is_made(file, tmp_path, spoil, cause):
    file.write_bytes(spoil(write(file)))
    line = error_of("restore", file, "--data-dir", tmp_path / "data")
    assert line.startswith(f"Error: {file} ")
    assert cause in line
    assert not (tmp_path / "data").exists()


def test_every_cut_and_every_changed_byte_is_noticed(file):
    whole = write(file)
    cuts = [whole[:length] for length in range(len(whole))]
    # gzip's own header has a time and a system, which mean nothing.
    for data in cuts + [flipped(whole, index) for index in range(10, len(whole) - 9)]:
        file.write_bytes(data)
        with file.open("rb") as source, pytest.raises(BadFile):
            list(Contents(source))


def test_a_newer_releases_file_is_refused(file, target, monkeypatch):
    write(file, stored_format=b"4")
    assert "holds format 4" in error_of("restore", file, "--redis-url", target.url)
    with monkeypatch.context() as later:
        later.setattr(layout, "VERSION", 2)
        later.setattr(layout, "__version__", "9.0.0")
        write(file)
    assert "release 9.0.0" in error_of("restore", file, "--redis-url", target.url)
    assert contents(target) == {}


def test_a_path_that_cannot_be_used_is_named(file, source):
    put_every_kind(source.client, size=2)
    store = ("--redis-url", source.url)
    os.mkfifo(pipe := file.with_name("pipe"))
    for command in ("backup", "restore"):
        assert "No such file or directory" in error_of(command, file / "below", *store)
        for path in (file.parent, pipe):
            assert "is not a regular file" in error_of(command, path, *store)
    file.write_text("some notes")
    assert "is not a backup, so it is left" in error_of("backup", file, *store)
    assert file.read_text() == "some notes"


def test_only_a_whole_backup_replaces_the_last(file, source):
    put_every_kind(source.client, size=2)
    earlier = write(file)
    ask(source, "SADD", "ludo:{7}:odd", "member")
    assert "'ludo:{7}:odd' is a set" in error_of("backup", file, "--redis-url", source.url)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], earlier)
    source.client.delete("ludo:{7}:odd")
    succeeds("backup", file, "--redis-url", source.url)
    assert file.read_bytes() != earlier
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)


def test_a_backup_of_a_wiped_store_does_not_replace_one_with_data(file, source):
    source.client.set("ludo:{0}:format", 3)
    earlier, store = write(file), ("--redis-url", source.url)
    assert "holds data and the store is empty" in error_of("backup", file, *store)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], earlier)
    for _ in range(2):
        assert "the EMPTY store" in succeeds("backup", file.with_name("new"), *store)
    assert "standard output" in error_of("backup", "-", *store)
