import pytest

from tests.support.client import kinds, ok, refused
from tests.support.parlour import mover

MINE = "/v1/players/me/blocks"


def block(parlour, player, other=None, **body):
    return parlour.api.post(MINE, {"player_id": other["id"]} if other else body, player["token"])


def blocks(parlour, player):
    return ok(parlour.api.get(MINE, player["token"]))["items"]


@pytest.mark.parametrize("first", ["blocker", "blocked"])
@pytest.mark.parametrize("where", [{"queue": "ranked"}, {"seat_count": 2}], ids=str)
def test_the_two_are_never_seated_together_until_it_is_lifted(parlour, first, where):
    api, (a, b) = parlour.api, parlour.players(*"ab")
    made = ok(block(parlour, *((a, b) if first == "blocker" else (b, a))), 201)

    def tables():
        return {api.seek(player["token"], may_move=True, **where).id for player in (a, b)}

    for _ in range(3):
        assert len(tables()) == 2
        api.wait(30)
    owner = a if first == "blocker" else b
    assert api.delete(f"{MINE}/{made['id']}", owner["token"]).status_code == 204
    refused(api.delete(f"{MINE}/{made['id']}", owner["token"]), "not_found")
    assert (len(tables()), blocks(parlour, owner)) == (1, [])


def test_a_search_passes_over_blocked_tables_to_one_that_it_can_have(parlour):
    *waiting, seeker = parlour.rated(**{str(n): 100 * n for n in range(11)})
    tables = [mover(parlour, player) for player in waiting]
    for other in waiting[1:]:
        ok(block(parlour, seeker, other), 201)
    assert parlour.match(seeker).id == tables[0].id


def test_whoever_blocks_someone_at_their_waiting_table_leaves_it(parlour):
    parlour.set(queues={"ranked": {"seat_count": 3}})
    a, b = parlour.players(*"ab")
    table = parlour.match(a, b)
    ok(block(parlour, b, game_id=table.id, color="red"), 201)
    assert kinds(table.fetch()) == ["human", "open", "open"]
    assert parlour.match(b).id != table.id


@pytest.mark.parametrize("code", ["join_code", "party_code"])
def test_a_code_is_no_way_round_a_block(parlour, code):
    parlour.set(queues={"ranked": {"seat_count": 4}})
    api, (a, leader, friend) = parlour.api, parlour.players(*"alf")
    ok(block(parlour, a, friend), 201)
    parlour.match(a)
    party = api.seek(leader["token"], queue="ranked", party_size=2)
    response = api.join((party.game | party.created)[code], friend["token"])
    assert refused(response, "forbidden")["reason"] == "blocked"


@pytest.mark.parametrize("is_deleted", [False, True])
def test_an_opponent_is_blocked_by_their_seat_without_showing_their_id(parlour, is_deleted):
    api, (a, b, outsider) = parlour.api, parlour.players(*"abc")
    table = parlour.beat(a, b)
    if is_deleted:
        api.delete(table.path, parlour.key)
    made = ok(block(parlour, a, game_id=table.id, color="yellow"), 201)
    assert (blocks(parlour, a), made["name"], b["id"] in str(made)) == ([made], "b", False)
    assert ok(block(parlour, a, b), 201) == made
    [shown] = ok(api.get(f"/v1/players/{a['id']}/blocks", parlour.key))["items"]
    assert (shown["player_id"], shown["external_id"], blocks(parlour, b)) == (b["id"], "ext-b", [])
    refused(block(parlour, outsider, game_id=table.id, color="yellow"), "invalid_request")


def test_a_bad_block_says_what_is_wrong(parlour):
    api, [a] = parlour.api, parlour.players("a")
    table = api.create(a["token"], seats=[{}, {"kind": "bot"}])
    for body, pointer in (
        ({}, "#"),
        ({"game_id": table.id}, "#"),
        ({"player_id": a["id"], "game_id": table.id, "color": "red"}, "#"),
        ({"player_id": a["id"]}, "#/player_id"),
        ({"player_id": api.sign_in()["id"]}, "#/player_id"),
        ({"game_id": "nonsense", "color": "red"}, "#/game_id"),
        *(
            ({"game_id": table.id, "color": color}, "#/color")
            for color in ("red", "yellow", "blue")
        ),
    ):
        [error] = refused(block(parlour, a, **body), "invalid_request")["errors"]
        assert error["pointer"] == pointer, body


def test_a_player_has_200_blocks_and_the_deleted_take_none(parlour):
    api, (a, *others) = parlour.api, parlour.players(*map(str, range(202)))
    for other in others[:200]:
        ok(block(parlour, a, other), 201)
    assert "200" in refused(block(parlour, a, others[200]), "invalid_request")["detail"]
    api.delete("/v1/players/me", others[0]["token"])
    assert len(blocks(parlour, a)) == 199
    ok(block(parlour, a, others[200]), 201)
    api.delete("/v1/players/me", a["token"])
    api.wait(60)
    assert api.redis.client.keys("*:blocks:*") == []


def test_a_blocked_placeholder_cannot_shed_the_block_by_a_link(parlour):
    api, [a] = parlour.api, parlour.players("a")
    table = api.create(parlour.key, seats=[{"player_id": a["id"]}, {"external_id": "81"}])
    ok(block(parlour, a, game_id=table.id, color="yellow"), 201)
    link = api.post(
        f"/v1/players/{api.sign_in(parlour.key)['id']}/link", {"external_id": "81"}, parlour.key
    )
    assert refused(link, "invalid_request")["reason"] == "already_linked"


@pytest.mark.parametrize("blocker_may_move", [True, False])
@pytest.mark.parametrize("order", ["abcde", "edcba", "bdace", "dbeca"])
def test_one_players_blocks_do_not_keep_four_others_apart(parlour, order, blocker_may_move):
    parlour.set(queues={"ranked": {"seat_count": 4}})
    players = dict(zip("abcde", parlour.players(*"abcde"), strict=True))
    for name in "de":
        ok(block(parlour, players["a"], players[name]), 201)
    for name in "abcde" + order * 3:
        may_move = name != "a" or blocker_may_move
        parlour.api.seek(players[name]["token"], queue="ranked", may_move=may_move)
    [game] = ok(parlour.api.get("/v1/games", parlour.key, status="active"))["items"]
    assert sorted(seat["name"] for seat in game["seats"]) == [*"bcde"]
