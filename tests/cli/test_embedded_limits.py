"""The embedded Redis's memory limit, and what the operator hears of its disk."""

import os
import resource
from contextlib import suppress

import psutil
import pytest
import redis

from ludo.cli import embedded
from ludo.cli.embedded import directory, memory
from ludo.cli.embedded.program import find_server
from ludo.server import cgroups
from tests.support.service import Service
from tests.support.waiting import wait_until

MIB = 2**20


def limit_of(url):
    with redis.from_url(url) as client:
        return client.info("memory")["maxmemory"]


def store(path, value):
    with embedded.visit(path) as url, redis.from_url(url) as client:
        client.set("note", value)


def server_in(path):
    return psutil.Process(int((path / "redis.pid").read_text()))


def wait_to_hear(server, capsys, words):
    heard = []

    def has_said():
        server.attend()
        heard.append(capsys.readouterr().err)
        return words in "".join(heard)

    wait_until(has_said)
    return "".join(heard)


def test_the_setting_reaches_the_server(tmp_path):
    with Service("--data-dir", str(tmp_path), env={"LUDO_EMBEDDED_MAX_MEMORY": "64 MB"}):
        assert limit_of(f"unix://{tmp_path}/redis.sock") == 64 * MIB


@pytest.mark.parametrize("given", [None, 0])
def test_there_is_a_limit_unless_the_operator_wants_none(tmp_path, capsys, given):
    with embedded.own(tmp_path, given) as server:
        assert limit_of(server.url) == (memory.default_limit() if given is None else 0)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("group", "file"),
    [("0::/pod/ludo", "pod/memory.max"), ("4:memory:/docker/1", "memory/memory.limit_in_bytes")],
)
def test_the_default_is_half_of_a_containers_memory(tmp_path, monkeypatch, group, file):
    (tmp_path / "own").write_text(f"{group}\n")
    (tmp_path / "memory.max").write_text("max\n")
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(f"{100 * MIB}\n")
    monkeypatch.setattr(cgroups, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(cgroups, "GROUPS", tmp_path)
    assert memory.default_limit() == 50 * MIB


def test_only_the_default_gives_way_to_the_data_that_is_there(tmp_path, monkeypatch, capsys):
    store(tmp_path, b"x" * 4 * MIB)
    monkeypatch.setattr(memory, "default_limit", lambda: 2 * MIB)
    with embedded.own(tmp_path, None) as server, redis.from_url(server.url) as client:
        assert client.info("memory")["used_memory"] < 0.9 * limit_of(server.url)
        assert "outgrow the default" in capsys.readouterr().err
    with embedded.own(tmp_path, 2 * MIB) as server:
        assert limit_of(server.url) == 2 * MIB
        assert "raise LUDO_EMBEDDED_MAX_MEMORY" in capsys.readouterr().err


def test_a_file_that_lost_its_end_is_named_once(tmp_path, capsys):
    with embedded.own(tmp_path, 0) as server, redis.from_url(server.url) as client:
        client.set("note", "cut short")
    file = next(tmp_path.rglob("*.incr.aof"))
    os.truncate(file, file.stat().st_size - 5)
    for times in (1, 0):
        with embedded.own(tmp_path, 0) as server:
            server.attend()
        assert capsys.readouterr().err.count("short read while loading") == times


def test_a_write_that_fails_is_named(tmp_path, monkeypatch, capsys):
    # With the signal ignored, a write past the limit on a file's size fails as on a full disk.
    (program := tmp_path / "server").write_text(
        f'#!/bin/sh\ntrap "" XFSZ\nexec "{find_server()}" "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setattr("ludo.cli.embedded.server.find_server", lambda: program)
    with embedded.own(tmp_path, 0) as server, redis.from_url(server.url) as client:
        server_in(tmp_path).rlimit(resource.RLIMIT_FSIZE, (MIB, MIB))
        with suppress(redis.ConnectionError):
            client.set("note", b"x" * 2 * MIB)
        wait_to_hear(server, capsys, "writing to the AOF")


def test_a_full_disk_is_named_whether_or_not_the_log_had_room(tmp_path, monkeypatch, capsys):
    with embedded.own(tmp_path, 0) as server:
        with (tmp_path / "redis.log").open("a") as log:
            log.write("7:M 01 Jan 2026 00:00:00.000 * Only a notice # of nothing\n")
            log.write("7:M 01 Jan 2026 00:00:00.000 # Cannot write: No space left on device\n")
        assert wait_to_hear(server, capsys, "No space") == (
            f"Warning: the embedded Redis in {tmp_path}: Cannot write: No space left on device\n"
        )
        monkeypatch.setattr(directory, "FULL_BELOW_BYTES", float("inf"))
        server_in(tmp_path).kill()
        wait_to_hear(server, capsys, "the disk is full")
