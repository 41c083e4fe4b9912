"""In an app's game, only the app learns who sits in another seat."""

import pytest

from tests.support.client import Table, ok, refused
from tests.support.records import OPEN

LISTED = {"seats": [{}, OPEN], "listed": True}


@pytest.fixture
def scene(parlour):
    """A guest's listed game, which a member has joined."""
    host, [member] = parlour.api.sign_in(app_id=parlour.id), parlour.players("Asha")
    table = Table(
        parlour.api, ok(parlour.api.post("/v1/games", LISTED, host["token"], "create"), 201)
    )
    table.join(token=member["token"])
    return table, host, member


def ids(game):
    return [(seat.get("player_id"), seat.get("external_id")) for seat in game["seats"]]


def test_a_player_who_hosts_sees_only_their_own_ids(parlour, scene):
    api, (table, host, member) = parlour.api, scene
    replies = [table.send("resign", host["token"]), table.send("rematch", member["token"])]
    replies.append(table.send("rematch", host["token"]))
    for token in (host["token"], table.host, table.tokens["red"]):
        replies += [api.get(table.path, token), api.get(table.path, token, version=2)]
        replies += [api.patch(table.path, {}, token), api.get(f"{table.path}/record", token)]
    parlour.api.wait(0)
    replies += [api.get(path, host["token"]) for path in ("/v1/games", "/v1/players/me/results")]
    replies.append(api.post("/v1/games", LISTED, host["token"], "create"))
    assert sum("Asha" in reply.text for reply in replies) == len(replies) - 1
    assert not [
        reply.url for reply in replies if member["id"] in reply.text or "ext-" in reply.text
    ]
    assert ids(table.fetch(table.host)) == [(host["id"], None), (None, None)]
    assert ids(table.fetch(parlour.key)) == [(host["id"], None), (member["id"], "ext-Asha")]


def test_public_players_show_a_player_id_and_never_an_external_one(parlour, scene):
    table, host, member = scene
    parlour.set(public_players=True)
    assert ids(table.fetch(host["token"])) == [(host["id"], None), (member["id"], None)]


def test_the_host_token_of_the_keys_own_game_sees_all(parlour):
    [member] = parlour.players("Asha")
    table = parlour.api.create(parlour.key, seats=[OPEN, OPEN])
    table.join(token=member["token"])
    assert ids(table.fetch(table.host))[0] == (member["id"], "ext-Asha")


def test_a_guess_at_an_id_is_answered_alike_whether_right_or_wrong(scene):
    table, host, member = scene
    guesses = [{"external_id": guess} for guess in ("ext-Asha", "ext-Ben")]
    for extra in ({}, {"player_id": member["id"]}):
        right, wrong = (table.send("resign", host["token"], **extra, **guess) for guess in guesses)
        assert refused(right, "invalid_request") == wrong.json()
    ok(table.send("resume", member["token"], external_id="ext-Asha", player_id=member["id"]))
