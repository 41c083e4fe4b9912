import json

import pytest
from click.testing import CliRunner

from ludo.cli import main
from tests.pictures.reading import png_size
from tests.support import records
from tests.support.client import ok

CAPTURE = {"red": [40, 19, 56, 56], "yellow": [48, 56, 56, 56]}


def ludo_review(record, *arguments):
    data = record if isinstance(record, bytes) else json.dumps(record)
    return CliRunner().invoke(main, ["review", *map(str, arguments)], data, catch_exceptions=False)


@pytest.fixture(scope="module")
def table(api):
    return records.played(api)


def test_it_gives_what_the_service_does(table, tmp_path):
    (record := tmp_path / "record.json").write_text(json.dumps(table.record()), "utf-16")
    for file in ("review.svg", "review.png"):
        result = ludo_review(b"", record, "--json", "--chart", tmp_path / file, "--size", 300)
        assert json.loads(result.stdout) == ok(table.api.get(f"{table.path}/review"))
        served = table.api.get(f"{table.path}/{file}", size=300).content
        assert (tmp_path / file).read_bytes() == served
    assert png_size(served)[0] == 300


def test_the_summary_names_the_mistake_and_the_better_move(api):
    table = api.create(seats=2, test={"position": CAPTURE, "dice": [3, 6, 2]})
    table.play_out()
    red = ok(api.get(f"{table.path}/review"))["seats"][0]
    start, luck, lost = (red[name] for name in ("starting_chance", "luck", "chance_lost"))
    ending, figures, turning_points, mistakes = ludo_review(table.record()).stdout.split("\n\n")
    assert ending.startswith("Yellow won.")
    others = f"{-start - luck + lost:+.0%}".replace("+0%", "0%").replace("-0%", "0%")
    cells = (f"{start:.0%}", f"{luck:+.0%}", f"{lost:.0%}", others, "0%", "0/1", "1")
    assert figures.splitlines()[1].split() == ["red", *cells]
    assert "Move 1: red rolled a 3 (red +" in turning_points
    assert f"Move 1: red misplayed a 3 (red -{lost:.0%}, yellow +{lost:.0%})." in turning_points
    assert mistakes.splitlines()[1:] == [
        f"  Move 1: red lost {lost:.0%} with 40 to 43. Best was 19 to 22, capturing yellow."
    ]


def test_each_refusal_names_its_cause(api, table, tmp_path):
    unknown = api.create(rules={"entry_rolls": [3]})
    unknown.send("abort", unknown.host)
    for record, arguments, status, words in [
        (api.create().record(), [], 1, "no review until it is over"),
        (unknown.record(), [], 1, "entry_rolls"),
        (records.spoiled(table.record(), "moved", to=40)[0], [], 1, "Error: Event "),
        (b"[]", [], 2, "not a Ludo record"),
        (table.record(), ["--chart", tmp_path / "chart.jpg"], 2, "must end in .svg or .png"),
        (table.record(), ["--chart", tmp_path / "no" / "chart.svg"], 1, "Cannot write"),
    ]:
        result = ludo_review(record, *arguments)
        assert (result.exit_code, result.stdout) == (status, ""), result.stderr
        assert words in result.stderr


@pytest.mark.parametrize(
    "place", ["/v1/games/{}", "/v1/games/{}/review.png?size=300", "/#/replay/{}"]
)
def test_any_address_of_a_game_will_do_and_a_resignation_is_named(two_services, place):
    table = two_services[0].create(seats=2)
    table.act("resign", table.tokens["red"])
    url = str(two_services[0].http.base_url).rstrip("/") + place.format(table.id)
    assert ludo_review(b"", url).stdout.startswith("Red resigned. Yellow won.")
    assert "Red resigned." in table.api.get(f"{table.path}/review.svg").text
