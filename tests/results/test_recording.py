"""A game's result takes several commits, and anything may happen between two of them."""

from functools import partial

import pytest

from tests.players.helpers import Gaps, keys_that_hold
from tests.support.client import ok, refused
from tests.support.parlour import Parlour
from tests.support.racing import race
from tests.support.waiting import wait_until

KILLS = pytest.mark.parametrize("kills", [False, True], ids=["goes on", "is killed"])


@pytest.fixture
def gaps(stopped, intercept):
    return Gaps(stopped, intercept)


def rated_table(parlour, *names, ladder="s1"):
    seats = [{"external_id": f"ext-{name}", "name": name} for name in names]
    return parlour.api.create(parlour.key, seats=seats, ladder=ladder)


def resign(table):
    return table.send("resign", table.tokens["yellow"])


def delete(parlour, player):
    assert parlour.api.delete(f"/v1/players/{player['id']}", parlour.key).status_code == 204


def holders(parlour, name):
    return parlour.api.ids("/v1/players", parlour.key, external_id=f"ext-{name}")


def pages(parlour):
    """A row that is stored but not shown would leave a page empty, or a gap in the ranks."""
    query, found = {"limit": 1}, []
    while True:
        page = ok(parlour.api.get("/v1/ladders/s1", parlour.key, **query))
        found.append([(row["rank"], row["name"]) for row in page["items"]])
        if "next_cursor" not in page:
            return found
        query["cursor"] = page["next_cursor"]


def test_a_kill_at_any_commit_leaves_each_part_applied_once(gaps):
    for parlour in gaps:
        asha, ben = parlour.players("Asha", "Ben")
        table = parlour.match(asha, ben)
        table.roll()
        dice = [e["die"] for e in table.events() if "die" in e and e["color"] == "red"]
        gaps.run(partial(resign, table), kills=True)
        resign(table)  # in case the first never took effect
        parlour.api.wait(10)
        results = parlour.results(asha) + parlour.results(ben)
        assert [result["rating_change"] for result in results] == [83, -83]
        assert [(row["rating"], row["games"]) for row in parlour.ladder()] == [(1083, 1), (917, 1)]
        assert parlour.stats(asha)["dice"] == [dice.count(face) for face in range(1, 7)]
        client = parlour.api.redis.client
        assert [client.ttl(key) > 0 for key in client.keys("*:counted:*")] == [True] * 3


@KILLS
@pytest.mark.parametrize("signs_in_first", [False, True], ids=["seated first", "signed in first"])
def test_a_player_who_is_deleted_at_any_commit_never_comes_back(gaps, signs_in_first, kills):
    for parlour in gaps:
        if signs_in_first:
            parlour.players("Zarina", "Ben")
        table = rated_table(parlour, "Zarina", "Ben")
        zarina, ben = parlour.players("Zarina", "Ben")
        gaps.run(partial(resign, table), partial(delete, parlour, zarina), kills)
        parlour.api.wait(60)
        assert (pages(parlour), holders(parlour, "Zarina")) == ([[(1, "Ben")]], [])
        refused(parlour.api.get(f"/v1/players/{zarina['id']}", parlour.key), "not_found")
        assert (len(parlour.results(ben)), parlour.stats(ben)["games_played"]) == (1, 1)
        client = parlour.api.redis.client
        assert keys_that_hold(client, "Zarina") == []
        assert not {*keys_that_hold(client, zarina["id"])} & {*client.keys("*:ratings:*")}


@KILLS
@pytest.mark.parametrize("is_banned", [True, False], ids=["a ban", "the end of a ban"])
def test_the_ladder_follows_a_ban_at_any_commit(gaps, is_banned, kills):
    for parlour in gaps:
        asha, _ = parlour.players("Asha", "Ben")
        table = rated_table(parlour, "Asha", "Ben")
        if not is_banned:
            parlour.ban(asha)
        gaps.run(partial(resign, table), partial(parlour.ban, asha, is_banned), kills)
        resign(table)  # in case the first never took effect
        parlour.api.wait(60)
        if is_banned:
            assert pages(parlour) == [[(1, "Ben")]]
            parlour.ban(asha, False)
        assert sorted(name for [(_, name)] in pages(parlour)) == ["Asha", "Ben"]


def test_none_of_forty_players_who_delete_themselves_as_they_win_comes_back(
    two_services, redis_server
):
    one, other = two_services
    parlour, names = Parlour(one, redis_server.url), [f"gone{n}" for n in range(40)]
    stayers = []
    for name in names:
        table = rated_table(parlour, name, f"not-{name}")
        player, stayer = parlour.players(name, f"not-{name}")
        both = (partial(resign, table), partial(other.delete, "/v1/players/me", player["token"]))
        assert race(2, lambda n, both=both: both[n]())[1].status_code == 204
        stayers.append(stayer)
    wait_until(lambda: all(map(parlour.results, stayers)), what="the results")
    wait_until(lambda: len(pages(parlour)) == 40, what="a ladder of just the opponents")
    assert {row["player_id"] for row in parlour.ladder(limit=100)} == {s["id"] for s in stayers}
    assert [name for name in names if holders(parlour, name)] == []


@pytest.mark.parametrize("ladder", ["s1", None])
@pytest.mark.parametrize("others_are", ["named", "nameless", "placeholders"])
def test_a_result_has_its_opponents_names_from_the_first(gaps, others_are, ladder):
    def look(parlour, player, seen):
        seen += [[o.get("name") for o in r["opponents"]] for r in parlour.results(player)]

    for parlour in gaps:
        [asha], seen = parlour.players("Asha"), []
        for name in ("Ben", "Cy") if others_are != "placeholders" else ():
            own_name = name if others_are == "named" else None
            parlour.api.sign_in(parlour.key, external_id=f"ext-{name}", name=own_name)
        table = rated_table(parlour, "Asha", "Ben", "Cy", ladder=ladder)
        table.act("resign", table.tokens["green"])
        gaps.run(partial(resign, table), partial(look, parlour, asha, seen))
        look(parlour, asha, seen)
        assert seen in ([["Ben", "Cy"]], [["Ben", "Cy"]] * 2)
