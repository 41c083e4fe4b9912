import json

from tests.support.client import new_app, ok, refused
from tests.support.games import await_subscribers, through
from tests.support.stream import Stream


def emote(table, text="👍", color="red", key=None):
    return table.api.post(f"{table.path}/emotes", {"emote": text}, table.tokens[color], key)


def test_only_streams_that_ask_get_an_emote_and_each_gets_it_once(two_services, redis_server):
    one, other = two_services
    table = one.create(seats=2)
    with Stream(other, table.id, emotes=True) as asking, Stream(other, table.id) as plain:
        asking.message(), plain.message()
        await_subscribers(redis_server, table, 1)
        replies = [emote(table, color="yellow", key="once") for _ in range(2)]
        assert [reply.status_code for reply in replies] == [204, 204]
        name, data = asking.frame().split("\n")
        assert name == "event: emote"
        assert json.loads(data.removeprefix("data: ")) == {"color": "yellow", "emote": "👍"}
        events = through(one, table).roll(expected_version=table.game["version"])
        assert asking.message()["events"] == plain.message()["events"] == events


def test_an_app_has_its_own_list_and_keyboards_may_spell_it_as_they_like(api, redis_server):
    key, texts = new_app(redis_server.url)[1], ["❤️", "Olé"]
    assert "👍" in ok(api.get("/v1/emotes"))["items"]
    assert ok(api.patch("/v1/app", {"emotes": texts}, key))["emotes"] == texts
    table = api.create(key, seats=2)
    red = table.tokens["red"]
    assert ok(api.get("/v1/emotes", api.sign_in(key)["token"]))["items"] == texts
    assert ok(api.get("/v1/emotes", red, game_id=table.id))["items"] == texts
    assert "game_id" in refused(api.get("/v1/emotes", red), "unauthorized")["detail"]
    refused(emote(table), "invalid_request")
    assert [emote(table, text).status_code for text in ("❤", " Ole\u0301 ")] == [204, 204]
    refused(api.patch("/v1/app", {"emotes": ["x"] * 65}, key), "invalid_request")


def test_an_emotes_text_cannot_forge_a_message(two_services, redis_server):
    api, key, text = two_services[0], new_app(redis_server.url)[1], "a\n\ndata: b"
    ok(api.patch("/v1/app", {"emotes": [text]}, key))
    table = api.create(key, seats=2)
    with Stream(api, table.id, emotes=True) as stream:
        stream.message()
        await_subscribers(redis_server, table, 1)
        emote(table, text)
        assert json.loads(stream.frame().split("data: ", 1)[1])["emote"] == text


def test_each_seat_may_send_ten_a_minute_and_nothing_is_kept(make_api, own_redis):
    table = make_api(redis_url=own_redis.url, rate_limits=True).create(seats=2)
    before = table.fetch()
    assert [emote(table).status_code for _ in range(11)] == [204] * 10 + [429]
    assert emote(table, color="yellow").status_code == 204
    assert table.fetch() == before
