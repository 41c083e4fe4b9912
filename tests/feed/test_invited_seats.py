from tests.support.client import ok


def test_each_invited_seat_is_told_once(parlour):
    asha, ben = parlour.players("asha", "ben")
    seats = [{"player_id": asha["id"]}, {"external_id": "ext-ben", "invited": True}]
    table = parlour.api.create(parlour.key, seats=seats, metadata={"cup": "x" * 60})
    ok(parlour.api.post(f"{table.path}/join", {}, ben["token"]))
    table.act("resign", asha["token"])
    rematch = table.rematch(ben["token"])
    accepted_for_all = parlour.seat(asha, ben)
    accepted_for_all.act("resign", asha["token"])
    accepted_for_all.rematch(parlour.key)

    told = {item["game_id"]: item for item in parlour.feed("seat_invited")}
    assert len(parlour.feed("seat_invited")) == 2
    first, second = told[table.id], told[rematch.id]
    assert (first["color"], first["player_id"], first["seq"]) == ("yellow", ben["id"], 1)
    assert (first["metadata"], first["created_by"]) == ({"cup": "x" * 60}, "app")
    assert (second["color"], second["external_id"]) == ("red", "ext-asha")
    unnamed = ok(parlour.api.get("/v1/events", parlour.key, limit=200))["items"]
    assert [item["seq"] for item in unnamed if item["game_id"] == rematch.id] == [1]
