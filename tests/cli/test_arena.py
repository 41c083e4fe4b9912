import json
from collections import Counter

import pytest
from click.testing import CliRunner

from ludo.bots import Level
from ludo.bots.arena import Contest, interval, tally
from ludo.cli import main, progress
from ludo.engine.rules import Rules


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_each_level_takes_each_seat_in_turn(seats):
    contest = Contest(Rules(arms=max(seats, 4)), [Level.EASY] * seats, seed=0)
    assert (
        len({pair for game in range(seats) for pair in contest.seating(game).items()}) == seats**2
    )


def test_it_shows_progress_even_without_a_terminal(monkeypatch):
    monkeypatch.setattr(progress, "REPORT_SECONDS", -1)
    said = arena("easy", "easy", "--games=2", "--jobs=1", "--json")
    assert said.stderr == "Playing games: 2 so far\n"
    assert json.loads(said.stdout)


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    arguments = ("medium", "easy", "--games=45", "--seed=7", '--rules={"pieces": 2}')
    report = arena(*arguments, "--jobs=1").stdout
    assert arena(*arguments, "--jobs=2").stdout == report
    contest = Contest(Rules.resolve(pieces=2), [Level.MEDIUM, Level.EASY], seed=7)
    endings = contest.endings(range(45))
    wins = [tally(side, endings).wins for side in range(2)]
    assert sum(wins) == 45
    title, _, *rows = report.splitlines()
    assert title == "45 games, seed 7; par is 50.0%"
    for place, row in enumerate(rows):
        shares = [f"{share:.1%}" for share in (wins[place] / 45, *interval(wins[place], 45))]
        assert row.replace(" to ", " ").split() == [
            contest.bots[place],
            str(wins[place]),
            "0",
            *shares,
        ]
    as_json = json.loads(arena(*arguments, "--json").stdout)
    assert [(result["name"], result["wins"]) for result in as_json["results"]] == [
        ("medium", wins[0]),
        ("easy", wins[1]),
    ]
    assert list(contest.play(0)) != list(contest._replace(seed=8).play(0))


def test_a_tie_is_shared_out_and_is_a_win_for_nobody():
    endings = Counter({frozenset({0}): 5, frozenset({0, 1}): 4, frozenset({0, 1, 2}): 3})
    assert [tally(side, endings) for side in range(3)] == [(5, 7, 8), (0, 7, 3), (0, 3, 1)]


@pytest.mark.parametrize("teams", [False, True])
def test_the_shares_add_up_to_one_where_games_are_tied(teams):
    rules = json.dumps({"preset": "points", "rounds": 4, "teams": teams})
    report = arena(*["easy"] * 4, "--games=100", f"--rules={rules}", "--json", "--jobs=1").stdout
    results = json.loads(report)["results"]
    tied_games = 100 - sum(result["wins"] for result in results)
    assert 0 < 2 * tied_games <= sum(result["ties"] for result in results)
    assert sum(result["share"] for result in results) == pytest.approx(1)


def test_the_board_has_an_arm_for_each_bot():
    report = json.loads(arena(*["easy"] * 5, "--games=2", "--rules=quick", "--json").stdout)
    assert (report["rules"]["arms"], report["par"], len(report["results"])) == (5, 0.2, 5)


def test_partners_are_reported_as_one():
    rules = '--rules={"teams": true, "pieces": 1}'
    report = arena("medium", "easy", "medium", "easy", "--games=5", rules).stdout
    rows = [row.split() for row in report.splitlines()[2:]]
    assert [row[:3] for row in rows] == [["medium", "+", "medium"], ["easy", "+", "easy"]]
    assert sum(int(row[3]) for row in rows) == 5


@pytest.mark.parametrize(
    ("wins", "games", "bounds"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_intervals_are_wilsons(wins, games, bounds):
    assert interval(wins, games) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hard"], "two to six"),
        (["easy"] * 7, "two to six"),
        ([*["easy"] * 6, '--rules={"arms": 5}'], "6 seats need 6 arms"),
        (["hard", "genius"], "no level 'genius'"),
        (["hard", "easy", '--rules={"teams": true}'], "four seats"),
        (["hard", "easy", "--rules=chess"], "preset"),
        (["hard", "easy", '--rules={"pieces": 9}'], "pieces"),
        (["hard", "easy", "--rules={"], "JSON"),
        (["hard", "easy", "--games=0"], "--games"),
        (["hard", "easy", "--jobs=0"], "--jobs"),
        (["hard", "easy", "--timeout=nan"], "--timeout"),
        (["hard", "localhost:9000"], "starts with http://"),
        (["hard", "ftp://localhost"], "write it as http://"),
        (["hard", "http://me:secret@localhost"], "no login"),
        (["hard", "http://localhost:99999"], "Port out of range"),
        (["hard", "http://localhost/my bot"], "percent-encode"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    result = arena(*arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
