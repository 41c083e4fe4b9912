from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ludo.pictures import renderer
from tests.pictures.reading import Picture, png_size
from tests.pictures.scenes import THAI_FONT
from tests.support.client import Api, new_app, refused
from tests.support.service import Service
from tests.support.waiting import wait_until

each_format = pytest.mark.parametrize("file", ["board.svg", "board.png"])


def board(table, file="board.svg", token=None, **params):
    return table.api.get(f"{table.path}/{file}", token, **params)


@pytest.mark.parametrize("arm", [5, 6])
def test_a_chat_user_can_answer_with_a_number(api, arm):
    test = {"dice": [3], "position": {"red": [-1, 4, -1, 9]}}
    table = api.create(rules={"arm_length": arm}, seats=[{"name": "<b>&"}, {}], test=test)
    table.roll()
    reply = board(table)
    assert reply.headers["Content-Type"] == "image/svg+xml; charset=utf-8"
    assert reply.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"
    assert Picture(reply.content).headline == "<b>& to move 2 or 4"
    table.move(2 - 1)
    assert Picture(board(table).content).news == ["Red moved piece 2 by 3"]
    assert png_size(board(table, "board.png").content) == (640, 740)


def test_a_png_shows_a_name_if_it_has_a_font_for_it(api, make_api):
    def picture(api, name):
        return board(api.create(seats=[{"name": name}, {}]), "board.png").content

    colour = picture(api, "Red")
    assert picture(api, "\u3164") == picture(api, "สม") == colour
    assert picture(api, "𝓐𝓼𝓱𝓪") == picture(api, "Asha") != colour
    assert len({colour, *(picture(api, name) for name in ("आशा", "आभा", "ہے", "??"))}) == 5
    with_thai = make_api(font_files=(THAI_FONT,))
    assert len({colour, picture(with_thai, "สม"), picture(with_thai, "มส")}) == 3


def test_six_seats_with_two_dice_are_drawn_even_between_the_dice(api):
    table = api.create(seats=6, rules={"dice": "two"}, test={"dice": [6, 3]})
    table.roll()
    assert Picture(board(table).content).dice == [6, 3]
    between = Picture(board(table, version=table.game["version"] - 1).content)
    assert (between.headline, between.dice) == ("Red is rolling", [6])
    assert png_size(board(table, "board.png").content) == (640, 880)


def test_sizes(api):
    table = api.create()
    assert png_size(board(table, "board.png", size=200).content) == (200, 231)
    assert png_size(board(table, "board.png", size=1600).content) == (1600, 1850)
    assert Picture(board(table, size=333).content).root.get("width") == "333"


@each_format
def test_bad_requests_are_told_why(api, file):
    table = api.create()
    for name, value in [("size", 199), ("size", 1601), ("size", "big"), ("version", 99)]:
        reply = board(table, file, **{name: value})
        assert refused(reply, "invalid_request")["errors"][0]["pointer"] == f"#/{name}"
        assert "immutable" not in reply.headers.get("Cache-Control", "")
    api.request("DELETE", table.path, table.host)
    refused(board(table, file), "not_found")


@each_format
def test_a_picture_is_revalidated_and_a_version_is_kept(api, file):
    table = api.create(seats=2, test={"dice": [6]})
    first, version = board(table, file), table.game["version"]
    held = {"If-None-Match": first.headers["ETag"]}
    assert first.headers["Cache-Control"] == "no-cache"
    assert board(table, file, headers=held).status_code == 304
    assert board(table, file, headers=held, size=300).status_code == 200
    table.roll()
    assert board(table, file, headers=held).content not in (b"", first.content)
    past = board(table, file, version=version)
    assert past.content == first.content
    assert past.headers["Cache-Control"] == "public, max-age=604800, immutable"


def test_a_long_games_picture_is_that_of_its_version(api):
    table = api.create(seats=[{"kind": "bot"}] * 2, test={"seed": "long", "manual_clock": True})
    table.advance(1)
    version = table.game["version"]
    assert version > 200
    assert board(table).content == board(table, version=version).content
    assert "piece" in Picture(board(table).content).news[0]


def test_the_last_move_outlasts_many_passes(api):
    table = api.create(seats=2, test={"dice": [1] * 13, "position": {"red": [55, -1, -1, -1]}})
    for _ in range(14):
        table.step()
    assert Picture(board(table).content).news[0] == "Red brought piece 1 home"


def test_it_is_the_same_for_everyone_and_holds_nothing_private(api, redis_server):
    _, key = new_app(redis_server.url)
    seats = [{"external_id": "private"}, {"kind": "open"}, {"kind": "bot", "level": "easy"}]
    table = api.create(key, seats=seats, metadata={"private": "private"})
    (svg,) = {board(table, token=token).text for token in (None, key, table.host, "unknown")}
    assert [word for word in ("private", table.created["join_code"], table.id) if word in svg] == []
    picture = Picture(svg)
    assert picture.headline == "Waiting for players"
    assert picture.labels("green")[0] == "Open seat"
    assert picture.labels("yellow") == ["Yellow", "yellow · easy bot"]


def test_a_png_is_charged_by_its_size_and_only_when_drawn(make_api, redis_server):
    api = make_api(rate_limits=True, costly_requests_per_minute=9, app_limit_factor=1)
    _, key = new_app(redis_server.url)
    table = api.create(key)
    held = {"If-None-Match": board(table, "board.png", key, size=400).headers["ETag"]}  # 1 + 4
    assert board(table, "board.png", key, size=400, headers=held).status_code == 304  # 1
    refused(board(table, "board.png", key, size=400), "rate_limited")  # 1, and not 4 more
    assert [board(table, token=key).status_code for _ in range(3)] == [200, 200, 429]


def test_a_worker_serves_on_while_a_png_is_drawn_and_leaves_no_child(redis_server):
    with Service("--redis-url", redis_server.url) as service, ThreadPoolExecutor(2) as pool:
        table = Api(service.url).create()
        before = service.processes()
        board(table, "board.png", size=200)
        (child,) = set(service.processes()) - set(before)
        assert child.cmdline()[-1] == renderer.__name__
        child.suspend()
        try:
            drawn = [pool.submit(board, table, "board.png", size=size) for size in (300, 400)]
            for _ in range(10):
                assert board(table).status_code == 200
            assert not any(picture.done() for picture in drawn)
        finally:
            child.resume()
        assert [png_size(picture.result().content)[0] for picture in drawn] == [300, 400]
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def test_a_client_that_asks_for_plain_bytes_gets_the_same_picture(api):
    path = f"{api.create().path}/board.svg"
    plain = api.get(path, headers={"Accept": "application/octet-stream"})
    assert plain.headers["Content-Type"] == "application/octet-stream"
    assert plain.content == api.get(path).content
