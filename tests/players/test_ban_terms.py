"""A ban's reason and its end, and what the feed says of players."""

import pytest

from ludo.players import storage
from ludo.schemas.json import timestamp
from tests.support.client import ok, refused, types

HOUR = 3600
PLAYER_TYPES = ("player_banned", "player_unbanned", "player_deleted")


def edit(parlour, player, token=None, key=None, **body):
    return parlour.api.patch(f"/v1/players/{player['id']}", body, token or parlour.key, key)


def shown(parlour, player):
    return ok(parlour.api.get(f"/v1/players/{player['id']}", parlour.key))


def in_hours(parlour, hours):
    return timestamp(parlour.api.now + hours * HOUR * 1000)


def timers(parlour, player):
    job = storage.ban_timer(player["id"])
    queue = parlour.api.services.queues.timers.key(job.shard)
    return [name for name in parlour.api.redis.client.zrange(queue, 0, -1) if b" " not in name]


def test_a_ban_lifts_by_itself_and_not_early(parlour):
    api, (asha, ben) = parlour.api, parlour.players("asha", "ben")
    parlour.beat(asha, ben)
    terms = {"ban_reason": "<b>Stalling</b>", "banned_until": in_hours(parlour, 1)}
    assert ok(edit(parlour, asha, banned=True, **terms)).items() >= terms.items()
    api.wait(HOUR - 0.001)
    problem = refused(api.get("/v1/players/me", asha["token"]), "forbidden")
    assert (problem["reason"], "Stalling" in str(problem)) == ("banned", False)
    assert [row["name"] for row in parlour.ladder()] == ["ben"]

    api.wait(0.001)
    me = ok(api.get("/v1/players/me", asha["token"]))
    assert (me["banned"], me.keys() & terms.keys()) == (False, set())
    assert [row["name"] for row in parlour.ladder()] == ["asha", "ben"]
    assert api.ids("/v1/players", parlour.key, banned="true") == []
    banned, lifted = parlour.feed(*PLAYER_TYPES)
    who = {"player_id": asha["id"], "external_id": "ext-asha"}
    assert banned == {"type": "player_banned", "at": banned["at"], **who, **terms}
    assert lifted == {"type": "player_unbanned", "at": terms["banned_until"], **who}


def test_an_earlier_end_never_cuts_a_later_ban_short(parlour):
    longer, for_good, again = players = parlour.players("longer", "for good", "again")
    for player in players:
        ok(
            edit(
                parlour, player, banned=True, ban_reason="first", banned_until=in_hours(parlour, 1)
            )
        )
    ok(edit(parlour, longer, banned_until=in_hours(parlour, 3)))
    parlour.ban(for_good)
    parlour.ban(again, banned=False)
    parlour.ban(again)
    parlour.api.wait(2 * HOUR)
    assert [shown(parlour, each).get("ban_reason") for each in players] == ["first", None, None]
    assert [shown(parlour, each)["banned"] for each in players] == [True, True, True]
    parlour.api.wait(HOUR)
    assert [shown(parlour, each)["banned"] for each in players] == [False, True, True]


def test_a_ban_has_one_timer_however_often_it_changes_and_none_once_it_is_over(parlour):
    [asha] = parlour.players("asha")
    for hours in range(1, 20):
        ok(edit(parlour, asha, banned=True, banned_until=in_hours(parlour, hours)))
    assert len(timers(parlour, asha)) == 1
    parlour.api.delete(f"/v1/players/{asha['id']}", parlour.key)
    assert timers(parlour, asha) == []


def test_the_timer_of_a_player_whom_redis_has_lost_ends(parlour):
    [asha] = parlour.players("asha")
    ok(edit(parlour, asha, banned=True, banned_until=in_hours(parlour, 1)))
    parlour.api.redis.client.delete(storage.ref(asha["id"]).key)
    parlour.api.wait(HOUR)
    assert timers(parlour, asha) == []


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("2999-01-31T18:00:00Z", "2999-01-31T18:00:00.000Z"),
        ("2999-01-31t18:00:00.1234567z", "2999-01-31T18:00:00.123Z"),
        (" 2999-01-31 23:30:00+05:30\n", "2999-01-31T18:00:00.000Z"),
        ("2999-01-31T13:00-0500", "2999-01-31T18:00:00.000Z"),
        ("9999-12-31T23:59:59.999Z", "9999-12-31T23:59:59.999Z"),
    ],
)
def test_a_time_is_read_as_tools_write_it(parlour, sent, meant):
    [asha] = parlour.players("asha")
    assert ok(edit(parlour, asha, banned=True, banned_until=sent))["banned_until"] == meant
    assert parlour.api.services.queues.timers.overdue(parlour.api.now).jobs == 0


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"banned": True, "banned_until": "2999-01-31T18:00:00"}, "banned_until", "zone"),
        ({"banned": True, "banned_until": "2999-01-31"}, "banned_until", "zone"),
        ({"banned": True, "banned_until": "tomorrow"}, "banned_until", "Must be a time"),
        ({"banned": True, "banned_until": 32503680000}, "banned_until", "Must be a time"),
        ({"banned": True, "banned_until": "9999-12-31T23:00-05:00"}, "banned_until", "a time"),
        ({"banned": True, "banned_until": "2020-01-01T00:00:00Z"}, "banned_until", "has passed"),
        ({"banned": True, "banned_until": "1970-01-01T00:00:00Z"}, "banned_until", "has passed"),
        ({"banned_until": "2999-01-31T18:00:00Z"}, "banned_until", "banned: true"),
        ({"banned": False, "ban_reason": "Appealed"}, "ban_reason", "banned: true"),
        ({"banned": True, "ban_reason": "x" * 501}, "ban_reason", "500"),
    ],
)
def test_terms_that_make_no_ban_are_refused_with_the_cause(parlour, body, field, cause):
    [asha] = parlour.players("asha")
    [flaw] = refused(edit(parlour, asha, **body), "invalid_request")["errors"]
    assert (flaw["pointer"], cause in flaw["detail"]) == (f"#/{field}", True)
    assert not shown(parlour, asha)["banned"]


def test_only_the_key_sets_the_terms(parlour):
    [asha] = parlour.players("asha")
    for body in ({"ban_reason": ""}, {"banned_until": in_hours(parlour, 1)}):
        refused(edit(parlour, asha, asha["token"], **body), "forbidden")


def test_the_feed_tells_each_change_once_and_only_those_who_ask(parlour):
    api, (asha, ben) = parlour.api, parlour.players("asha", "ben")
    for key in ("first", "first", "second"):
        ok(edit(parlour, asha, key=key, banned=True))
    ok(edit(parlour, asha, name="Asha"))
    ok(edit(parlour, asha, ban_reason="Collusion"))
    parlour.ban(ben, banned=False)
    api.delete("/v1/players/me", ben["token"])
    items = parlour.feed(*PLAYER_TYPES)
    of_asha = [item.get("ban_reason") for item in items if item["player_id"] == asha["id"]]
    [deleted] = (item for item in items if item["player_id"] == ben["id"])
    assert of_asha == [None, "Collusion"]
    assert (deleted["type"], deleted["external_id"]) == ("player_deleted", "ext-ben")
    assert types(parlour.feed("player_deleted", "rolled")) == ["player_deleted"]
    assert ok(api.get("/v1/events", parlour.key))["items"] == []
