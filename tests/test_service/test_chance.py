import hashlib
from contextlib import contextmanager
from uuid import uuid4

import httpx
import pytest

from ludo.testing import running_service
from tests.support.client import ok, refused, story
from tests.support.racing import race
from tests.support.receiver import Receiver
from tests.support.steering import seconds_of, steered

EASY_BOTS = [{"kind": "bot", "level": "easy"}] * 2


@contextmanager
def twins(**settings):
    with steered(seed=7, **settings) as one, steered(seed="7", **settings) as other:
        yield one, other


@pytest.fixture(scope="module")
def pair():
    """Each test asks the same of both, so they stay alike."""
    with twins() as both:
        yield both


def commitment(table):
    return table.game["dice"]["commitment"]


def test_games_repeat_however_they_are_made(pair):
    def make_games(api):
        created = api.create(seats=2)
        imported = api.import_(created.record())
        created.act("resign")
        rematch = created.rematch(created.tokens["red"])
        return [created, imported, rematch, api.seek(pool="each")]

    first, second = ([*map(commitment, make_games(api))] for api in pair)
    assert first == second
    assert len(set(first)) == len(first)


def test_bots_and_the_roll_off_repeat(pair):
    def play(api):
        rules = {"preset": "points", "opening": "roll_off"}
        table = api.create(seats=EASY_BOTS, rules=rules)
        api.advance(3600)
        assert table.fetch()["status"] == "finished"
        return story(table.events()), table.fetch()["seats"]

    assert play(pair[0]) == play(pair[1])


def test_retries_refusals_and_renewals_use_no_dice_up(pair):
    def play(api, tries):
        guest, key = api.guest(), str(uuid4())
        api.put_queue("renewed")
        for _ in range(tries):
            ok(api.add_faults("createGame", "unavailable", "lose_reply"))
            refused(api.post("/v1/games", {}, key=key), "unavailable")
            with pytest.raises(httpx.RemoteProtocolError):
                api.post("/v1/games", {}, key=key)
            too_few = {"rules": {"opening": "roll_off"}, "test": {"dice": [1]}}
            refused(api.post("/v1/games", too_few), "invalid_request")
            api.seek(guest["token"], queue="renewed")
        api.seek(api.guest()["token"], queue="renewed")
        return commitment(api.create()), commitment(api.seek(guest["token"], queue="renewed"))

    assert play(pair[0], 1) == play(pair[1], 3)


def test_a_crowd_of_creates_gets_the_same_dice_in_some_order():
    with twins(workers=2) as both:
        first, second = (race(100, lambda _, api=api: commitment(api.create())) for api in both)
    assert len(set(first)) == 100
    assert set(first) == set(second)


@pytest.mark.parametrize("as_member", [False, True])
def test_players_who_tie_on_a_ladder_keep_their_order(pair, as_member):
    def play(api):
        ladder = f"teams-{as_member:d}"
        for number in range(4):
            names = [f"{number}{letter}" for letter in "abcd"]
            players = [
                api.sign_in(api.key, name=n, external_id=n if as_member else None) for n in names
            ]
            seats = [{"player_id": player["id"]} for player in players]
            rules = {"teams": True, "preset": "points", "rounds": 2}
            api.create(api.key, seats=seats, rules=rules, ladder=ladder).play_out()
        api.advance(0)
        return [(row["rank"], row["name"]) for row in api.ladder(ladder)]

    rows = play(pair[0])
    assert len({rank for rank, _ in rows}) <= len(rows) / 2 == 8
    assert play(pair[1]) == rows


def test_a_webhook_is_retried_after_the_same_delays(pair):
    def delays(api):
        with Receiver(lambda _: 500) as receiver, api.webhook(receiver, "game_created") as webhook:
            api.create(api.key)
            api.advance(3000)
            times = [seconds_of(attempt["at"]) for attempt in api.attempts(webhook)]
        return [times[n + 1] - times[n] for n in range(10)]

    assert delays(pair[0]) == pytest.approx(delays(pair[1]), abs=1)


def test_a_games_own_seed_wins_and_only_that_makes_a_test_game(service):
    own = service.create(test={"seed": "own"})
    assert commitment(own) == hashlib.sha256(hashlib.sha256(b"own").digest()).hexdigest()
    assert own.game["is_test"]
    assert not service.create().game.get("is_test")


def test_each_seed_has_its_own_dice_and_without_one_they_are_random():
    found = []
    for seed in ("", "-1", "लूडो \0\udcff", None, None):
        with running_service(seed=seed) as service:
            reply = httpx.post(f"{service.url}/v1/games", json={}, trust_env=False)
            found.append(reply.json()["game"]["dice"]["commitment"])
    assert len(set(found)) == len(found)
