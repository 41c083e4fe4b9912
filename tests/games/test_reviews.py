"""Serving a review: it is worked out once, kept with its game, charged for, and drawn."""

from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from ludo.games.reviews import usecases
from ludo.games.storage.reading import ref
from ludo.review import reviewing
from tests.pictures.reading import png_size
from tests.support import records
from tests.support.client import Api, new_app, ok, refused
from tests.support.racing import race
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.waiting import wait_until

each_file = pytest.mark.parametrize("file", ["review", "review.svg", "review.png"])
SHORT = {"preset": "points", "rounds": 6}


def short_game(api, token=None, seats=({"name": "<b>&Zoë"}, {}), dice="one"):
    rules = SHORT | {"dice": dice}
    table = api.create(token, rules=rules, seats=list(seats), test={"seed": "short"})
    table.play_out()
    return table


def review(table, file="review", token=None, **params):
    return table.api.get(f"{table.path}/{file}", token, **params)


@pytest.fixture
def worked_out(monkeypatch):
    """The ids of the games whose reviews have been."""
    ids, keep = [], usecases.reviews.keep

    def noting(database, hosted, packed):
        ids.append(hosted.game.id)
        keep(database, hosted, packed)

    monkeypatch.setattr(usecases.reviews, "keep", noting)
    return ids


@each_file
def test_there_is_none_until_the_game_is_over_or_once_it_is_deleted(api, file):
    table = api.create()
    assert refused(review(table, file), "game_not_over")["version"] == table.game["version"]
    table.send("abort", table.host)
    held = {"If-None-Match": review(table, file).headers["ETag"]}
    assert review(table, file, headers=held).status_code == 304
    api.delete(table.path, table.host)
    refused(review(table, file, headers=held), "not_found")


def test_it_is_worked_out_once_however_many_ask(api, make_api, worked_out):
    table = short_game(api)
    first, *others = race(6, lambda _: ok(review(table)))
    assert others == [first] * 5
    table.rematch(table.tokens["red"])
    assert ok(make_api().get(f"{table.path}/review")) == first
    assert review(table, "review.png").status_code == 200
    assert worked_out == [table.id]


def test_it_adds_no_key_and_does_not_lengthen_the_games_life(without_loops, own_redis):
    table = short_game(without_loops(own_redis))
    before, key = table.fetch(), ref(table.id).key
    expiry = own_redis.client.pexpiretime(key)
    ok(review(table))
    assert own_redis.client.hexists(key, "review")
    assert own_redis.client.pexpiretime(key) == expiry > 0
    assert table.fetch() == before


def test_a_game_that_is_deleted_meanwhile_is_not_brought_back(api, redis_server, intercept):
    table, keep = short_game(api), usecases.reviews.keep
    intercept(usecases.reviews, "keep", lambda *it: (api.delete(table.path, table.host), keep(*it)))
    ok(review(table))
    assert not redis_server.client.exists(ref(table.id).key)


def test_a_nearly_full_redis_does_not_keep_it_and_it_is_still_served(without_loops, tmp_path):
    with RedisServer(tmp_path) as redis:
        table, client = short_game(without_loops(redis)), redis.client
        client.config_set("maxmemory", int(client.info("memory")["used_memory"] / 0.95))
        assert ok(review(table))["timeline"]
        assert not client.hexists(ref(table.id).key, "review")


def test_only_working_it_out_is_dear(make_api, redis_server):
    api = make_api(rate_limits=True, costly_requests_per_minute=16, app_limit_factor=1)
    _, key = new_app(redis_server.url)
    first, second = short_game(api, key), short_game(api, key)
    assert first.game["version"] // 4 in (9, 10, 11)
    assert [review(first, token=key).status_code for _ in range(3)] == [200] * 3
    assert int(review(second, token=key).headers["Retry-After"]) > 0
    ok(review(first, token=key))


def test_working_out_a_review_of_stacks_costs_ten_times_as_much(make_api, redis_server):
    api = make_api(rate_limits=True, costly_requests_per_minute=200, app_limit_factor=1)
    _, key = new_app(redis_server.url)
    bots = [{"kind": "bot"}] * 2
    first, second = (short_game(api, key, bots, dice="stacked") for _ in range(2))
    assert 40 < first.game["version"] < 80
    ok(review(first, token=key))
    refused(review(second, token=key), "rate_limited")


def test_a_review_that_costs_more_than_a_whole_allowance_can_be_had(make_api, redis_server):
    api = make_api(rate_limits=True, costly_requests_per_minute=20, app_limit_factor=1)
    _, key = new_app(redis_server.url)
    table = short_game(api, seats=[{"kind": "bot"}] * 2, dice="stacked")
    ok(review(table, token=key))
    refused(review(table, token=key), "rate_limited")


def test_a_very_long_game_with_hands_has_no_review(api, monkeypatch):
    monkeypatch.setattr(reviewing, "LONGEST_WITH_HANDS", 20)
    refused(review(short_game(api, seats=[{"kind": "bot"}] * 2, dice="stacked")), "no_review")
    ok(review(short_game(api)))


def test_an_import_has_the_same_review(api):
    table = records.played(api)
    assert ok(review(api.import_(table.record()))) == ok(review(table))


@pytest.mark.parametrize("make", records.TABLES)
def test_any_history_is_reviewed(api, make):
    table = make(api)
    table.send("abort", table.host)
    moves = [event["seq"] for event in table.events() if event["type"] == "moved"]
    assert [point["seq"] for point in ok(review(table))["timeline"]] == moves
    assert ElementTree.fromstring(review(table, "review.svg").content).tag.endswith("svg")


def test_the_chart_shows_the_review_with_names_as_text(api):
    table = short_game(api)
    reviewed, reply = ok(review(table)), review(table, "review.svg")
    assert reply.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"
    chart = ElementTree.fromstring(reply.content)
    red = reviewed["seats"][0]
    assert list(chart.find(".//*[@data-row='red']").itertext()) == [
        "<b>&Zoë",
        f"{red['luck']:+.0%}",
        f"{red['chance_lost']:.0%}",
        f"{red['best_moves']}/{red['decisions']}",
    ]
    corners = chart.find(".//*[@data-line='red']").get("points").split()
    heights = [(350 - float(corner.split(",")[1])) / 270 for corner in corners]
    chances = [point["chances"]["red"] for point in reviewed["timeline"]]
    expected = [red["starting_chance"], *chances, red["final_chance"]]
    assert heights == pytest.approx(expected, abs=0.001)
    dots = [
        int(dot.get("data-turning-point")) for dot in chart.findall(".//*[@data-turning-point]")
    ]
    assert dots == [point["seq"] for point in reviewed["turning_points"]]
    assert png_size(review(table, "review.png", size=320).content) == (320, 268)


def test_a_deleted_players_name_leaves_the_chart(api, key):
    player = api.sign_in(key, external_id="leaving the chart", name="Forgotten")
    table = short_game(api, key, [{"player_id": player["id"]}, {}])
    first = review(table, "review.svg")
    assert "Forgotten" in first.text
    api.delete(f"/v1/players/{player['id']}", key)
    held = {"If-None-Match": first.headers["ETag"]}
    wait_until(lambda: review(table, "review.svg", headers=held).status_code == 200)
    assert "Forgotten" not in review(table, "review.svg").text


def test_play_and_kept_reviews_go_on_while_one_is_worked_out(redis_server):
    with Service("--redis-url", redis_server.url) as service, ThreadPoolExecutor(1) as pool:
        api, before = Api(service.url), service.processes()
        kept, waiting = short_game(api), short_game(api)
        ok(review(kept))
        (child,) = set(service.processes()) - set(before)
        assert child.nice() > before[0].nice()
        child.suspend()
        try:
            slow = pool.submit(review, waiting)
            assert short_game(api).game["status"] == "finished"
            ok(review(kept))
            assert not slow.done()
        finally:
            child.kill()  # and another takes its place
        assert ok(slow.result()) == ok(review(kept))
