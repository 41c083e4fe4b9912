"""Finding an app's games by ladder, by queue, and by how long they have been idle."""

from ludo.games import listing
from tests.support.client import ok, refused
from tests.support.parlour import RANKED, Parlour
from tests.support.records import OPEN
from tests.support.stored import round_trips


def found(parlour, token=None, **query):
    return parlour.api.ids("/v1/games", token or parlour.key, **query)


def later(parlour, seconds=0.001, **body):
    parlour.api.skip(seconds)
    return parlour.api.create(parlour.key, **{"seats": 2} | body)


def test_by_ladder_and_queue_with_any_other_filter(parlour):
    casual = "casual: {1} ü"
    parlour.set(queues={"ranked": RANKED, casual: {"seat_count": 2}})
    asha, ben, chen = parlour.players("asha", "ben", "chen")
    over = parlour.beat(asha, ben)
    playing = parlour.match(ben, chen)
    parlour.api.skip(0.001)
    seated, waiting = parlour.seat(asha, chen), parlour.match(asha, queue=casual)
    later(parlour, ladder="s2")
    later(parlour)
    stranger = Parlour(parlour.api, parlour.api.redis.url)
    stranger.match(*stranger.players("dara", "eli"))

    assert found(parlour, ladder="s1", limit=1) == [seated.id, playing.id, over.id]
    assert found(parlour, ladder="s1", status="finished") == [over.id]
    assert found(parlour, queue="ranked") == [playing.id, over.id]
    assert found(parlour, queue=casual) == [waiting.id]
    assert found(parlour, queue="ranked", ladder="s1", status="active") == [playing.id]
    assert found(parlour, ladder="s1", external_id="ext-asha") == [seated.id, over.id]
    assert found(parlour, asha["token"], queue="ranked") == [over.id]
    assert found(parlour, ladder="s") == found(parlour, queue=casual, ladder="s1") == []


def test_a_ladder_with_periods_is_named_as_its_games_show_it(parlour):
    parlour.set(queues={"ranked": RANKED | {"ladder_period": "month"}})
    table = parlour.match(*parlour.players("asha", "ben"))
    assert found(parlour, ladder=table.game["ladder"]) == [table.id]


def test_idle_games_come_longest_idle_first_to_the_second(parlour):
    revived, aborted = later(parlour), later(parlour)
    aborted.act("abort", parlour.key)
    stuck, waiting = later(parlour, 100), later(parlour, 100, seats=[{}, OPEN])
    parlour.api.skip(100)
    revived.roll()
    ok(parlour.api.patch(stuck.path, {"metadata": {"no": "event"}}, parlour.key))

    assert found(parlour, idle_seconds=0, limit=1) == [stuck.id, waiting.id, revived.id]
    assert found(parlour, idle_seconds=100) == [stuck.id, waiting.id]
    assert found(parlour, idle_seconds=101) == found(parlour, idle_seconds=200) == [stuck.id]
    assert found(parlour, idle_seconds=201) == found(parlour, idle_seconds=2**31 - 1) == []
    assert found(parlour, idle_seconds=1, status="waiting") == [waiting.id]
    assert found(parlour, idle_seconds=300, status="aborted") == [aborted.id]
    assert found(parlour, idle_seconds=301, status="aborted") == []
    [item] = ok(parlour.api.get("/v1/games", parlour.key, idle_seconds=200))["items"]
    assert item["last_event_at"] == stuck.game["created_at"]
    refused(parlour.api.get("/v1/games", parlour.key, idle_seconds=-1), "invalid_request")


def test_a_stuck_game_is_found_without_reading_the_others(parlour, monkeypatch):
    stuck = later(parlour, ladder="s9")
    parlour.api.skip(600)
    for _ in range(30):
        later(parlour)
    database = parlour.api.services.database
    monkeypatch.setattr(database, "send", database.send)  # so that it is put back
    trips = round_trips(database)
    assert found(parlour, idle_seconds=300) == found(parlour, ladder="s9") == [stuck.id]
    assert sum(trip.count("HMGET") for trip in trips) <= 4  # the game twice, and perhaps the app


def test_a_page_that_passes_over_many_games_ends_early_and_loses_none(parlour, monkeypatch):
    monkeypatch.setattr(listing, "MOST_SKIPPED", 8)
    tables = [later(parlour, 60, ladder="rare" if n % 15 == 14 else "usual") for n in range(31)]
    query = {"idle_seconds": 0, "ladder": "rare", "limit": 1}
    first = ok(parlour.api.get("/v1/games", parlour.key, **query))
    assert (first["items"], "next_cursor" in first) == ([], True)
    assert found(parlour, **query) == [tables[14].id, tables[29].id]
