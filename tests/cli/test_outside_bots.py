import json
import threading
from contextlib import ExitStack

import msgspec
import pytest

from ludo import bots
from ludo.bots import Level, choose
from ludo.bots.arena import Contest
from ludo.cli.arena import outside_bot
from ludo.cli.arena.outside_bot import OutsideBot
from ludo.cli.errors import CommandError
from ludo.engine.moves import is_forced
from ludo.engine.rules import Rules
from ludo.schemas.analysis import request_json
from tests.cli.helpers import ludo
from tests.engine.matches import match_of, rolled
from tests.support.client import ok
from tests.support.receiver import SILENCE, Drip, Json, Receiver

CHOICE = next(
    match
    for match in Contest(Rules.resolve(pieces=3), [Level.EASY] * 2, seed=0).play(0)
    if not is_forced(match.turn.legal_moves)
)
LAST = CHOICE.turn.legal_moves[-1]


@pytest.fixture
def bot():
    with ExitStack() as stack:
        yield lambda answer: stack.enter_context(Receiver(answer))


def first_piece(request):
    return Json({"best_piece": json.loads(request.body)["legal_moves"][0]["piece"]})


def raw(body, status=200, more=b""):
    return b"HTTP/1.1 %d -\r\n%sContent-Length: %d\r\n\r\n%s" % (status, more, len(body), body)


@pytest.mark.parametrize(("path", "dice"), [("/v1/", "one"), ("/v1/analysis", "two")])
def test_a_service_as_a_bot_scores_as_hard_does(two_services, path, dice):
    url = str(two_services[0].http.base_url).rstrip("/") + path
    sides = {"inside": Level.HARD, "outside": OutsideBot(url, 30)}
    inside, outside = (
        list(Contest(Rules.resolve("quick", dice=dice), [hard, Level.MEDIUM], seed=1).play(0))
        for hard in sides.values()
    )
    assert outside == inside


@pytest.mark.parametrize(
    ("rules", "needs"),
    [
        ({"preset": "quick", "play_for_places": True}, {"finished"}),
        ({"preset": "points"}, {"round", "first_color", "sixes"}),
        ({"preset": "quick", "teams": True, "partner_plays_on": True}, {"home_open", "turn_of"}),
        ({"preset": "points", "rounds": 8, "dice": "two"}, {"dice", "owed_roll", "sixes"}),
        ({"preset": "points", "rounds": 8, "dice": "stacked", "arms": 6}, {"dice", "owed_roll"}),
    ],
    ids=["places", "points", "partners", "two", "stacked"],
)
def test_analysis_is_told_all_that_hard_goes_by(api, intercept, rules, needs):
    asked, told = [], set()
    intercept(bots, "choose", lambda *a, **k: asked.append(a[1]) or choose(*a, **k))
    contest = Contest(Rules.resolve(**rules), [Level.MEDIUM] * 4, seed=3)
    for number in range(1, 3):
        for match in list(contest.play(number))[:-1]:
            if is_forced(match.turn.legal_moves):
                continue
            body = msgspec.to_builtins(request_json(match))
            analysis = ok(api.post("/v1/analysis", body))
            best = choose(Level.HARD, match, 0)
            assert (analysis["best_piece"], analysis.get("best_die")) == (best.piece, best.die)
            assert asked[-1].turn.legal_moves == match.turn.legal_moves
            assert request_json(asked[-1]) | {"home_open": 0} == request_json(match) | {
                "home_open": 0
            }
            told |= body.keys()
    assert told >= needs


def test_games_go_side_by_side_on_one_connection_each(bot):
    both, peers = threading.Barrier(2), set()

    def answer(request):
        if request.peer not in peers:
            peers.add(request.peer)
            both.wait(30)
        return first_piece(request)

    server = bot(answer)
    played = ludo(
        "arena", server.url, server.url, "--games=4", "--jobs=2", "--rules=points", "--json"
    )
    assert sum(result["share"] for result in json.loads(played.stdout)["results"]) == 1
    assert len(peers) == 2 < len(server.seen)
    assert all(len(json.loads(seen.body)["legal_moves"]) > 1 for seen in server.seen)


def test_a_bad_answer_ends_the_run_with_the_position(bot, api):
    server = bot(lambda _: Json({"best_piece": 7}))
    played = ludo("arena", server.url, "easy", "--json")
    assert (played.returncode, played.stdout) == (1, "")
    cause, position = played.stderr.splitlines()[-2:]
    assert cause.startswith(f"Error: {server.url} chose piece 7, but only 0, ")
    assert "best_piece" in ok(api.post("/v1/analysis", json.loads(position.partition(": ")[2])))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Json({"best_piece": 3}), "chose piece 3"),
        (Json({"best_piece": True}), "no whole number"),
        (Json({"best_piece": "0"}), "no whole number"),
        (Json([0]), "no whole number"),
        (raw(b"\x1b[2J\xff"), r"not answer with JSON: '\\x1b"),
        (raw(b"[" * 100_000), "not answer with JSON"),
        (raw(b" " * 2**21), "more than 1024 KiB"),
        (raw(b"boom", 500), "status 500: 'boom'"),
        (raw(b"", 302, b"Location: /\r\n"), "status 302"),
        (b"hello\r\n\r\n", "not answer in HTTP"),
        (b"", "closed the connection"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_named(bot, answer, cause):
    with pytest.raises(CommandError, match=cause):
        OutsideBot(bot(lambda _: answer).url, 30)(CHOICE)


@pytest.mark.parametrize("answer", [SILENCE, Drip(), raw(b"", 429, b"Retry-After: 99\r\n")])
def test_the_time_limit_covers_the_whole_answer(bot, answer):
    with pytest.raises(CommandError, match=r"no piece within 0\.2 s"):
        OutsideBot(bot(lambda _: answer).url, 0.2)(CHOICE)


def test_a_bot_that_has_stopped_is_named():
    with Receiver() as server:
        pass
    with pytest.raises(CommandError, match="cannot be reached: Connection refused"):
        OutsideBot(server.url, 30)(CHOICE)


def test_it_waits_out_a_rate_limit_and_reopens_a_closed_connection(bot, monkeypatch):
    waits, good = [], raw(b'\xef\xbb\xbf{"best_piece": %d}' % LAST.piece)
    monkeypatch.setattr(outside_bot, "sleep", waits.append)
    answers = iter([raw(b"", 429, b"Retry-After: 2\r\n"), good, good])
    outside = OutsideBot(bot(lambda _: next(answers)).url, 30)
    assert (outside(CHOICE), outside(CHOICE), waits) == (LAST, LAST, [2])


def test_a_bot_names_the_die_only_if_its_piece_has_several_moves(bot):
    match = rolled(match_of(Rules.resolve(dice="two"), red=[3], green=[]), 6, 2)

    def asked(**answer):
        move = OutsideBot(bot(lambda _: Json(answer)).url, 30)(match)
        return move.piece, move.die

    assert [asked(best_piece=0, best_die=2), asked(best_piece=1)] == [(0, 2), (1, 6)]
    for wrong in ({}, {"best_die": 3}, {"best_die": "2"}):
        with pytest.raises(CommandError, match="best_die must be 6 or 2"):
            asked(best_piece=0, **wrong)
