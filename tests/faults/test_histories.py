"""Short runs under faults, and proof that the checker can fail. `__main__.py` has the long run."""

import sys
from copy import deepcopy

import pytest
from msgspec.structs import replace

from ludo.store import keys
from tests.faults import checker, planted, setups
from tests.faults.history import Played
from tests.faults.probe import Probe
from tests.faults.run import Run

SEED = 1


def test_every_promise_holds_on_one_redis_and_the_checker_sees_each_spoilt(tmp_path):
    faults = ["kill_worker", "restart_services", "cut_reply", "withhold_reply"]
    faults += ["pause_redis", "restart_redis", "flush_scripts", "fill_memory"]
    faults += ["refuse_command", "refuse_channels", "partition"]
    with setups.single(tmp_path, SEED) as (run, nemesis):
        nemesis.unleash(faults)
        history = run.finish()
    assert checker.violations(history) == {}
    for promise, spoil in SPOILERS.items():  # here, so that one run serves for all
        spoil(spoilt := deepcopy(history))
        assert promise in checker.violations(spoilt)


def test_every_promise_holds_behind_one_address(tmp_path):
    with setups.one_address(tmp_path, SEED) as (run, nemesis):
        nemesis.unleash(["fail_over", "partition"])
        assert checker.violations(run.finish()) == {}


def test_every_promise_holds_as_a_cluster_moves_a_slot_and_fails_over(tmp_path):
    with setups.cluster(tmp_path, SEED) as (run, nemesis):
        nemesis.unleash(["move_slot", "fail_over_behind", "silence_primary"])
        assert checker.violations(run.finish()) == {}
        assert run.history.careers


@pytest.mark.parametrize("setup", [setups.sentinel, setups.sentinel_without_wait])
def test_every_promise_holds_as_sentinel_fails_over(tmp_path, setup):
    with setup(tmp_path, SEED) as (run, nemesis):
        nemesis.unleash(["fail_over_behind"])
        assert checker.violations(run.finish()) == {}


@pytest.mark.parametrize(
    ("bug", "promise", "words"),
    [("double_roll", "one_effect", "rolled 2 times"), ("lost_write", "nothing_lost", "lost {")],
)
def test_the_checker_catches_a_bug_planted_in_the_service(own_redis, bug, promise, words):
    command = (sys.executable, planted.__file__, bug)
    with Run([own_redis.url], SEED, players=1, command=command) as run:
        run.play(500)
        found = checker.violations(run.finish(patience=0))
    assert any(words in fault for fault in found[promise])


def test_the_checker_catches_a_game_that_is_rated_twice(own_redis):
    command = (sys.executable, planted.__file__, "rated_twice")
    with Run([own_redis.url], SEED, players=4, command=command) as run:
        run.until(run.has_rated_a_game, "a result")
        found = checker.violations(run.finish(patience=0))
    assert any("games on the ladder" in fault for fault in found["ratings"])


def test_the_checker_catches_a_rating_that_is_taken_back_twice(own_redis):
    command = (sys.executable, planted.__file__, "voided_twice")
    with Run([own_redis.url], SEED, players=1, command=command) as run:
        seekers = run.add_seekers().players[-1]
        run.until(lambda: seekers.rounds > 2, "a void")
        found = checker.violations(run.finish(patience=0))
    assert any("games on the ladder" in fault for fault in found["ratings"])


def test_the_checker_catches_a_timeout_that_waits_for_a_long_lease(own_redis):
    command = (sys.executable, planted.__file__, "long_lease")
    with (
        Run([own_redis.url], SEED, players=2, command=command) as run,
        Probe([own_redis.port], run.history.unwritable),
    ):
        run.until(lambda: sum(played.clocked for played in run.history.games) > 1, "a clock")
        assert "s late" in checker.violations(run.finish())["on_time"][0]


@pytest.mark.parametrize(
    ("away", "late"), [({}, 9), ({7: [0.5]}, 9), ({7: [2, 6, 11]}, 4), ({8: [6]}, 9)]
)
def test_lateness_counts_from_the_deadline_or_the_last_outage_of_the_games_shard(away, late):
    assert list(checker.lateness(due_at_1_and_fired_at_10(), away)) == [late]


@pytest.mark.parametrize(
    ("unserved", "late"), [((0, 3), 7), ((0, 1), 8), ((0, 11), 0), ((11, 12), 8)]
)
def test_lateness_leaves_out_a_time_with_no_service_and_no_more(unserved, late):
    assert list(checker.lateness(due_at_1_and_fired_at_10(), {7: [2]}, unserved)) == [late]


def due_at_1_and_fired_at_10():
    played = Played(keys.new_id("game", 7), clocked=True, hooked=False)
    played.log = [
        {"type": "turn_started", "at": "1970-01-01T00:00:00Z"},
        {"type": "timed_out", "at": "1970-01-01T00:00:10Z"},
    ]
    return played


def first(history, wanted):
    return next(filter(wanted, history.games))


def spoil_the_state(history):
    played = history.games[0]
    played.stored = replace(played.stored, rolls=played.stored.rolls + 1)


SPOILERS = {
    "no_gaps": lambda history: history.games[0].log.pop(1),
    "one_effect": lambda history: history.listed.add("a game that a repeat created"),
    "replays": spoil_the_state,
    "deadlines": lambda history: first(history, lambda p: p.clocked).game.update(status="active"),
    "listeners": lambda history: first(history, lambda played: played.heard).heard.pop(),
    "ratings": lambda history: next(iter(history.careers.values()))[1].pop(),
    "seats": lambda history: first(history, lambda played: played.seated).seated.pop(),
    "voids": lambda history: first(history, lambda played: played.is_voided).log.pop(),
    "webhooks": lambda history: history.webhooks.popitem(),
}
