from tests.support.client import ok, refused


def test_metadata_is_replaced_whole_with_no_event_and_goes_on_from_there(api, key):
    table = api.create(key, seats=2, metadata={"round": "1", "room": "a"})
    tag = api.get(table.path, key).headers["ETag"]
    edited = ok(api.patch(table.path, {"metadata": {"round": "2"}}, table.host))
    assert (edited["metadata"], edited["version"]) == ({"round": "2"}, table.game["version"])
    assert ok(api.get(table.path, key, {"If-None-Match": tag}))["metadata"] == {"round": "2"}
    assert "metadata" not in table.fetch(table.tokens["red"])
    table.act("abort", key)
    assert table.rematch(key).game["metadata"] == {"round": "2"}
    feed = [item for item in ok(api.get("/v1/events", key))["items"] if item["game_id"] == table.id]
    assert [item["metadata"]["round"] for item in feed] == ["1", "1", "1", "2", "2"]


def test_an_empty_map_clears_it_and_an_empty_body_does_not(api):
    table = api.create(metadata={"round": "1"})
    assert ok(api.patch(table.path, {}, table.host))["metadata"] == {"round": "1"}
    assert "metadata" not in ok(api.patch(table.path, {"metadata": {}}, table.host))
    refused(api.patch(table.path, {"listed": True}, table.host), "invalid_request")


def test_a_late_repeat_does_not_undo_a_later_edit(api):
    table = api.create()
    for text in "121":
        reply = api.patch(table.path, {"metadata": {"round": text}}, table.host, key=text)
    assert (ok(reply)["metadata"], reply.headers["Idempotent-Replayed"]) == ({"round": "2"}, "true")


def test_a_browser_may_patch(api):
    reply = api.request("OPTIONS", api.create().path)
    assert "PATCH" in reply.headers["Access-Control-Allow-Methods"]
