import json
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from ludo.cli import main
from ludo.game.dice import commitment_to, derive_die
from tests.support.records import played, spoiled
from tests.support.tools import run

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def record(api):
    return played(api).record()


def verify(content, *arguments):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    result = CliRunner().invoke(main, ["verify", *arguments], input=data, catch_exceptions=False)
    return result.exit_code, result.output


def test_a_sound_record_is_described_with_each_seats_faces(record):
    status, output = verify(record)
    faces = Counter((event["color"], event["die"]) for event in record["events"] if "die" in event)
    assert status == 0
    assert f"all {record['version']} events follow from the rules" in output
    assert f"{faces.total()} of {faces.total()} rolls follow from the secret" in output
    for color in ("red", "yellow"):
        counts = [faces[color, face] for face in range(1, 7)]
        assert [color, *map(str, counts), str(sum(counts))] in map(str.split, output.splitlines())


def test_a_file_a_url_and_standard_input_read_the_same(two_services, tmp_path):
    table = two_services[0].create()
    table.roll()
    table.act("abort", table.host)
    (file := tmp_path / "a record.json").write_text(json.dumps(table.record()))
    url = str(table.api.http.base_url.join(table.path))
    expected = verify(table.record(), "-")
    assert expected[0] == 0
    assert [verify(b"", source) for source in (str(file), url, f"{url}/record")] == [expected] * 3
    assert "404" in verify(b"", url[:-1])[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_however_it_was_saved(record, encoding):
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(text.encode(encoding)) == verify(record)


def test_every_changed_die_is_named(record):
    for nth in range(sum(event["type"] == "rolled" for event in record["events"])):
        bad, seq = spoiled(record, "rolled", nth, die=lambda die: die % 6 + 1)
        status, output = verify(bad)
        assert (status, output.split()[:3]) == (1, ["Error:", "Event", str(seq)])


def test_a_changed_move_or_order_is_named(record):
    bad, seq = spoiled(record, "moved", 5, to=lambda to: to + 1)
    assert verify(bad)[1].startswith(f"Error: Event {seq} has to: ")
    for renumber in (False, True):
        events = [dict(event) for event in record["events"]]
        events[seq - 2], events[seq - 1] = events[seq - 1], events[seq - 2]
        if renumber:
            events = [event | {"seq": number} for number, event in enumerate(events, 1)]
        status, output = verify(record | {"events": events})
        assert (status, output.split()[2]) == (1, str(seq - 1))


def test_a_changed_secret_or_commitment_is_caught(record):
    other = bytes(32)
    dice = record["dice"] | {"secret": other.hex()}
    assert "not the one that the commitment" in verify(record | {"dice": dice})[1]
    assert (
        "the secret gives"
        in verify(record | {"dice": dice | {"commitment": commitment_to(other)}})[1]
    )
    assert verify(record, "--commitment", "0" * 64)[0] == 1
    assert verify(record, "--commitment", record["dice"]["commitment"].upper())[0] == 0


def test_dice_cannot_be_hidden_from_the_check(record):
    commitment = {"commitment": record["dice"]["commitment"]}
    assert "lacks its dice secret" in verify(record | {"dice": commitment})[1]
    scripted = record["dice"] | {"scripted": [{"first": 1, "last": 999}]}
    assert "Only a test game" in verify(record | {"is_test": False, "dice": scripted})[1]


@pytest.mark.parametrize("kept", [3, 20, 21, 22, -1])
def test_missing_last_events_are_noticed(record, kept):
    events = record["events"][:kept]
    for version in (record["version"], len(events)):
        status, output = verify(record | {"events": events, "version": version})
        assert status == 1
        assert f"Event {len(events) + 1} is missing" in output


def test_dice_that_cannot_be_checked_are_said_to_be(api):
    table = api.create(test={"dice": [1], "seed": "s"})
    table.roll()
    table.roll()
    status, output = verify(table.record())
    assert status == 0
    assert "cannot be checked until the game is over" in output
    table.act("abort", table.host)
    output = verify(table.record())[1]
    assert "1 of 2 rolls follow" in output
    assert "1 of 2 rolls were scripted" in output


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<!doctype html>", "not JSON"),
        (b"\x89PNG\r\n\x1a\n", "not valid UTF-8"),
        (b"[1]", "JSON object"),
        (b'{"name": "my-package"}', "not a Ludo record"),
        (b'{"code": "not_found", "detail": "..."}', "error reply"),
        (b'{"id": "game_1", "winners": []}', "/record"),
        (b'{"format": "ludo-record", "format_version": 4}', "newer"),
    ],
)
def test_a_foreign_file_is_told_what_it_is(content, cause):
    status, output = verify(content)
    assert status == 2
    assert cause in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_is_told_so(record, encoding):
    data = json.dumps(record, ensure_ascii=False).encode(encoding)
    assert [n for n in range(8, 1500) if "cut off" not in verify(data[:n])[1]] == []


def test_a_missing_file_is_named():
    assert verify(b"", "nowhere.json") == (
        2,
        "Error: Cannot read nowhere.json: No such file or directory.\n",
    )


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/records/released").iterdir()), ids=lambda p: p.name
)
def test_records_of_earlier_releases_verify(path):
    assert verify(path.read_bytes())[0] == 0


def test_the_documented_vectors_and_javascript_check_agree(record, tmp_path):
    page = (ROOT / "docs/dice.md").read_text()
    secret, commitment = re.findall(r"`([0-9a-f]{64})`", page)
    vectors = re.findall(r"^\| (\d+) \| `?(.*?)`? \| `\w{8}` \| (\d) \|", page, re.MULTILINE)
    assert commitment_to(bytes.fromhex(secret)) == commitment
    assert [
        derive_die(bytes.fromhex(secret), int(n), salt) - int(die) for n, salt, die in vectors
    ] == [0] * 5

    (tmp_path / "check.mjs").write_text(re.search(r"```js\n(.*?)```", page, re.DOTALL)[1])
    bad, seq = spoiled(record, "rolled", 3, die=lambda die: die % 6 + 1)
    for name, content in (("good", record), ("bad", bad)):
        (tmp_path / name).write_text(json.dumps(content))
    run("node", "check.mjs", "good", cwd=tmp_path)
    with pytest.raises(AssertionError, match=f"wrong die in event {seq}"):
        run("node", "check.mjs", "bad", cwd=tmp_path)
