"""A ranked season with webhooks, as a client's author would test one: with no sleep or poll."""

from itertools import combinations

from standardwebhooks import Webhook

from tests.support.client import story
from tests.support.receiver import Receiver
from tests.support.steering import steered

RANKED = {
    "ladder": "season",
    "rules": {"preset": "points", "rounds": 4},
    "clock": {"seconds": 600, "max_timeouts": 1},
    "wait_seconds": 300,
}


def play_season(seed, **settings):
    """The ladder, and each game's events."""
    fails_twice = Receiver(lambda delivery: 500 if delivery.attempt < 3 else 204)
    with (
        steered(seed=seed, **settings) as api,
        fails_twice as receiver,
        api.webhook(receiver, "game_finished") as webhook,
    ):
        api.put_queue("ranked", **RANKED)
        guests = [api.guest(name) for name in ("Asha", "Ben", "Chen", "Dara")]

        alone = api.seek(guests[0]["token"], queue="ranked")
        api.advance(300)
        assert story(alone.events())[-1] == "seat_left red"

        tables = []
        for pair in combinations(guests, 2):
            tables.append(api.seat("ranked", *pair))
            tables[-1].play_out()

        tables.append(abandoned := api.seat("ranked", *guests[:2]))
        for _ in range(6):
            abandoned.step()
        api.advance(600)
        assert "timed_out" in [event["type"] for event in abandoned.events()]

        api.advance(10)
        assert len(receiver.seen) == 3 * len(tables)
        verify = Webhook(webhook["secret"]).verify
        heard = [verify(each.body, each.headers)["data"]["game_id"] for each in receiver.accepted]
        assert sorted(heard) == sorted(table.id for table in tables)

        ladder = [(row["name"], row["rating"], row["games"]) for row in api.ladder("season")]
        assert sum(games for *_, games in ladder) == 2 * len(tables)
        return ladder, [story(table.events()) for table in tables]


def test_a_ranked_season_with_webhooks_repeats():
    ladder, games = play_season("spring")
    assert play_season("spring", workers=2) == (ladder, games)
    assert len({tuple(game) for game in games}) == len(games)
