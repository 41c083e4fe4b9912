"""What a ban, a sign-out and a revocation end, at once and for good."""

from contextlib import closing
from ipaddress import ip_network

import pytest

from ludo.apps import usecases as apps
from tests.support.client import ok, refused
from tests.support.parlour import RANKED
from tests.support.records import OPEN
from tests.support.time_travel import StoppedApi

ME = "/v1/players/me"


@pytest.fixture
def elsewhere(stopped):
    """Another service, with a cache of its own."""
    with closing(StoppedApi(stopped.redis, webhook_allow=(ip_network("127.0.0.1"),))) as api:
        api.now = stopped.now
        yield api


def sign_out(parlour, player, token=None):
    response = parlour.api.post(f"/v1/players/{player['id']}/sign-out", {}, token or parlour.key)
    assert response.status_code == 204
    parlour.api.skip(0.002)


def works(table, token):
    return table.api.get(table.path, token).is_success


@pytest.mark.parametrize("how", ["ban", "sign out", "revoke"])
def test_another_service_takes_no_write_on_a_credential_that_has_just_ended(
    parlour, elsewhere, how
):
    asha, ben = parlour.players("Asha", "Ben")
    table, token = parlour.match(asha, ben), asha["token"]
    ok(elsewhere.get(ME, token))
    if how == "ban":
        parlour.ban(asha)
    elif how == "sign out":
        sign_out(parlour, asha)
    else:
        apps.revoke(parlour.api.services, parlour.id)
    for response in (
        elsewhere.delete(ME, token),
        elsewhere.patch(ME, {"name": "Other"}, token),
        elsewhere.post("/v1/games", {}, token),
        *(elsewhere.post(f"{table.path}/{action}", {}, token) for action in ("resign", "resume")),
    ):
        refused(response, "forbidden" if how == "ban" else "unauthorized")


def test_a_banned_players_seat_token_cannot_resume_on_another_service(parlour, elsewhere):
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.match(asha, ben)
    ok(elsewhere.get(table.path, table.tokens["red"]))
    parlour.ban(asha)
    resumed = elsewhere.post(f"{table.path}/resume", {}, table.tokens["red"])
    assert refused(resumed, "forbidden")["reason"] == "banned"


def test_a_revoked_key_changes_nothing_on_another_service(parlour, elsewhere):
    ok(elsewhere.get("/v1/app", parlour.key))
    apps.revoke(parlour.api.services, parlour.id)
    refused(elsewhere.post("/v1/players", {"external_id": "81"}, parlour.key), "unauthorized")


@pytest.mark.parametrize("by_key", [False, True])
def test_a_sign_out_ends_the_players_seat_and_host_tokens(parlour, by_key):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    over = parlour.beat(asha, ben)
    again, ranked = over.rematch(ben["token"]), parlour.match(asha, ben)
    hosted = api.create(asha["token"], seats=[{}, {}, OPEN])
    hosted.join(token=ben["token"])
    by_app = api.create(parlour.key, seats=[{"external_id": "ext-Asha"}, {}])
    sign_out(parlour, asha, None if by_key else asha["token"])
    refused(ranked.send("resign", ranked.tokens["red"]), "unauthorized")
    for table in (over, again, ranked, hosted, by_app):
        assert (works(table, table.tokens["red"]), works(table, table.tokens["yellow"])) == (
            False,
            True,
        )
    assert [works(hosted, token) for token in (hosted.host, hosted.tokens["green"])] == [False] * 2
    assert works(by_app, by_app.host)


def test_a_guest_of_no_app_is_signed_out_of_their_games_too(stopped):
    guest = stopped.sign_in()
    table = stopped.create(guest["token"], seats=[{}, OPEN])
    assert stopped.post(f"{ME}/sign-out", {}, guest["token"]).status_code == 204
    assert [works(table, token) for token in (table.host, table.tokens["red"])] == [False] * 2


def test_tokens_that_are_given_after_a_sign_out_outlive_it(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    table = parlour.match(asha, ben)
    sign_out(parlour, asha)
    [asha] = parlour.players("Asha")
    rejoined = ok(table.send("join", asha["token"]))["seat_token"]
    hosted = api.create(asha["token"], seats=[{}, OPEN])
    by_app = api.create(parlour.key, seats=[{"player_id": asha["id"]}, {}])
    later = [(table, rejoined), (hosted, hosted.host), (by_app, by_app.tokens["red"])]
    assert not works(table, table.tokens["red"])
    assert [works(*pair) for pair in later] == [True] * 3
    assert ok(api.get(table.path, asha["token"]))["my_colors"] == ["red"]
    sign_out(parlour, asha)
    assert [works(*pair) for pair in later] == [False] * 3


def test_a_signed_out_seat_token_cannot_resign_on_another_service(parlour, elsewhere):
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.match(asha, ben)
    ok(elsewhere.get(table.path, table.tokens["red"]))
    sign_out(parlour, asha)
    refused(elsewhere.post(f"{table.path}/resign", {}, table.tokens["red"]), "unauthorized")


def test_a_revocation_ends_the_seat_tokens_that_the_key_took_for_members(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    ranked = parlour.match(asha, ben)
    created = api.create(parlour.key, seats=[{"external_id": "ext-Asha"}, {}])

    def take_tokens(key):
        replies = (
            ranked.send("join", key, external_id="ext-Asha"),
            ranked.send("seats/yellow/token", key),
        )
        return [ok(reply)["seat_token"] for reply in replies]

    taken = take_tokens(parlour.key)
    apps.revoke(api.services, parlour.id)
    key = apps.rotate(api.services, parlour.id)
    for token in taken:
        refused(ranked.send("resign", token), "unauthorized")
    assert all(works(ranked, token) for token in (ranked.tokens["red"], *take_tokens(key)))
    assert all(works(created, token) for token in (created.host, *created.tokens.values()))


def test_a_revocation_ends_members_tokens_and_webhooks_for_good(parlour, elsewhere):
    api, services, [member] = parlour.api, parlour.api.services, parlour.players("Asha")
    guest, linked, linked_later = (api.sign_in(parlour.key) for _ in range(3))
    ok(api.post(f"/v1/players/{linked['id']}/link", {"external_id": "81"}, parlour.key))
    hook = {"url": "http://127.0.0.1:9/", "event_types": ["game_expired"]}
    ok(elsewhere.post("/v1/webhooks", hook, parlour.key), 201)
    apps.revoke(services, parlour.id)
    parlour.key = apps.rotate(services, parlour.id)
    ok(api.post(f"/v1/players/{linked_later['id']}/link", {"external_id": "82"}, parlour.key))
    [anew] = parlour.players("Asha")
    players = (member, linked, guest, linked_later, anew)
    assert [api.get(ME, p["token"]).status_code for p in players] == [401, 401, 200, 200, 200]
    assert [w["status"] for w in ok(api.get("/v1/webhooks", parlour.key))["items"]] == ["disabled"]
    assert (anew["id"], parlour.set()["queues"]) == (member["id"], {"ranked": RANKED})


def test_a_plain_rotation_ends_only_the_old_key(parlour, elsewhere):
    api, [member] = parlour.api, parlour.players("Asha")
    ok(elsewhere.post("/v1/webhooks", {"url": "http://127.0.0.1:9/"}, parlour.key), 201)
    key = apps.rotate(api.services, parlour.id)
    ok(api.get(ME, member["token"]))
    assert [w["status"] for w in ok(api.get("/v1/webhooks", key))["items"]] == ["enabled"]
