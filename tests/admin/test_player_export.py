import json

from ludo.games.storage import reading
from ludo.players.model import Player
from tests.support.client import ok, refused
from tests.support.records import OPEN


def export(parlour, player, token=None):
    return ok(parlour.api.get(f"/v1/players/{player['id']}/export", token or parlour.key))


def test_it_has_all_that_the_other_routes_show_and_every_game(parlour, monkeypatch):
    monkeypatch.setattr(reading, "GAMES_A_READ", 2)
    api, (asha, ben) = parlour.api, parlour.players("asha", "ben")
    path = f"/v1/players/{asha['id']}"
    won = parlour.beat(asha, ben)
    left = api.create(parlour.key, seats=[OPEN] * 3)
    left.join(token=asha["token"], name="Incognito")
    left.act("leave", asha["token"])
    api.skip(0.001)
    hosted = api.create(asha["token"], seats=2)
    ok(api.post(f"{path}/blocks", {"player_id": ben["id"]}, asha["token"]), 201)
    ok(api.patch(path, {"profile": {"flag": "in"}}, asha["token"]))
    own_results = parlour.results(asha, asha["token"])
    assert api.post(f"{path}/sign-out", {}, parlour.key).status_code == 204

    exported = export(parlour, asha)
    assert exported["player"] == ok(api.get(path, parlour.key))
    assert (exported["stats"], exported["results"]) == (parlour.stats(asha), own_results)
    assert [block["name"] for block in exported["blocks"]] == ["ben"]
    [rating] = parlour.ratings(asha)
    assert exported["ratings"] == [
        {"ladder": "s1", "rating": rating, "games": 1, "provisional": True}
    ]
    assert [(g["id"], g["colors"], g["names"], g["is_host"]) for g in exported["games"]] == [
        (hosted.id, ["red"], ["asha"], True),
        (left.id, [], ["Incognito"], False),
        (won.id, ["red"], ["asha"], False),
    ]
    activity = exported["activity"]
    assert (activity["tokens"], activity["signed_out_at"]) == (0, exported["exported_at"])


def test_it_has_no_one_elses_ids_and_no_secret_whoever_asks(parlour):
    parlour.set(public_players=True)
    asha, ben = parlour.players("asha", "ben")
    parlour.beat(asha, ben)
    ok(parlour.api.post("/v1/players/me/blocks", {"player_id": ben["id"]}, asha["token"]), 201)
    own = export(parlour, {"id": "me"}, asha["token"])
    assert own == export(parlour, asha)
    shown = [text in json.dumps(own) for text in ('"ben"', ben["id"], "ext-ben", "ptok_")]
    assert shown == [True, False, False, False]


def test_a_deleted_player_has_none(parlour):
    [asha] = parlour.players("asha")
    parlour.api.delete("/v1/players/me", asha["token"])
    refused(parlour.api.get(f"/v1/players/{asha['id']}/export", parlour.key), "not_found")


def test_a_new_field_of_a_player_is_not_forgotten():
    """Add it to the export, or to the last set if it says nothing about the person."""
    as_player = {"id", "created_at", "app_id", "name", "external_id", "profile"}
    as_ban = {"banned", "ban_reason", "banned_until"}
    elsewhere = {"totals", "ladders", "conduct", "seat_name", "search", "seen_at"}
    elsewhere |= {"token_hashes", "tokens_since"}
    bookkeeping = {"revision", "is_placeholder", "revocations", "deleted_at", "merged_into"}
    assert set(Player.__struct_fields__) == as_player | as_ban | elsewhere | bookkeeping
