"""Reading ladders: their order, their ranks and their pages."""

from random import Random

import pytest

from tests.support.client import new_app, ok, refused
from tests.support.parlour import Parlour


def page(parlour, **query):
    return ok(parlour.api.get("/v1/ladders/s1", parlour.key, **query))


def ranks(rows):
    return [row["rank"] for row in rows]


def names(rows):
    return "".join(row["name"] for row in rows)


@pytest.fixture
def ten(parlour):
    return parlour.rated(**{name: 2000 - 10 * n for n, name in enumerate("abcdefghij")})


def test_a_newcomer_who_wins_ranks_below_established_players(parlour):
    old, other, new, loser = parlour.players(*"otnl")
    for game in range(10):
        assert [row["provisional"] for row in parlour.ladder()] == [True, True][: 2 * game]
        parlour.beat(*(old, other)[:: -1 if game % 2 else 1])
    parlour.beat(new, loser)
    rows = parlour.ladder()
    assert [(row["rank"], row["provisional"]) for row in rows] == [(n, n > 2) for n in range(1, 5)]
    assert rows[2]["rating"] == max(row["rating"] for row in rows)


def test_equal_ratings_share_a_rank_in_the_order_that_they_were_reached(parlour):
    winners, losers = parlour.players(*"dbca"), parlour.players(*"zxyw")
    for pair in zip(winners, losers, strict=True):
        parlour.beat(*pair)
    assert (names(rows := parlour.ladder()), ranks(rows)) == ("dbcazxyw", [1] * 4 + [5] * 4)
    assert ranks(parlour.ladder(cursor=page(parlour, limit=3)["next_cursor"])) == [1, 5, 5, 5, 5]


def test_a_game_that_leaves_a_rating_as_it_was_leaves_its_place(parlour):
    first, _, weak = parlour.rated(a=2000, b=2000, c=1000)
    parlour.beat(first, weak)
    assert [(row["name"], row["games"]) for row in parlour.ladder()[:2]] == [("a", 11), ("b", 10)]


@pytest.mark.parametrize("way", ["next_cursor", "previous_cursor"])
@pytest.mark.parametrize("seed", range(3))
def test_paging_has_each_unchanged_player_once_while_games_end(parlour, seed, way):
    chance = Random(seed)
    players = parlour.rated(**{f"{n} ": 1000 + 20 * chance.randrange(8) for n in range(40)})
    end = parlour.ladder()[0 if way == "next_cursor" else -1]["player_id"]
    found, seen, changed = page(parlour, limit=4, around=end), [], set()
    while True:
        seen += [row["player_id"] for row in found["items"]]
        edge = next(
            p for p in players if p["id"] == found["items"][-(way == "next_cursor")]["player_id"]
        )
        pair = chance.sample([edge, chance.choice([p for p in players if p != edge])], 2)
        parlour.seat(*pair).act("resign")
        changed |= {player["id"] for player in pair}
        if way not in found:
            break
        found = page(parlour, limit=4, cursor=found[way])
    unchanged = sorted({player["id"] for player in players} - changed)
    assert sorted(id_ for id_ in seen if id_ not in changed) == unchanged != []


@pytest.mark.parametrize(
    ("around", "limit", "shown"),
    [
        (5, 5, "defgh"),
        (5, 4, "efgh"),
        (5, 1, "f"),
        (0, 5, "abcde"),
        (9, 5, "fghij"),
        (4, 50, "abcdefghij"),
    ],
)
def test_around_centres_a_page_that_leads_both_ways(parlour, ten, around, limit, shown):
    middle = page(parlour, around=ten[around]["id"], limit=limit)
    assert names(middle["items"]) == shown
    rows, found = middle["items"], middle
    while "previous_cursor" in found:
        found = page(parlour, cursor=found["previous_cursor"], limit=2)
        rows = found["items"] + rows
    found = middle
    while "next_cursor" in found:
        found = page(parlour, cursor=found["next_cursor"], limit=2, around=ten[around]["id"])
        rows = rows + found["items"]
    assert rows == parlour.ladder()


def test_going_forth_and_back_gives_the_same_page(parlour, ten):
    first = page(parlour, limit=4)
    second = page(parlour, limit=4, cursor=first["next_cursor"])
    assert page(parlour, limit=4, cursor=second["previous_cursor"]) == first
    assert "previous_cursor" not in first


def test_player_ids_gives_just_those_rows_with_their_ranks(parlour, ten):
    [unrated] = parlour.players("z")
    parlour.ban(ten[1])
    ids = [ten[7]["id"], "me", ten[1]["id"], unrated["id"], ten[7]["id"]]
    for given in (ids, ", ".join(ids) + ","):
        rows = parlour.ladder(token=ten[3]["token"], player_ids=given, limit=1)
        assert (names(rows), ranks(rows)) == ("dh", [3, 7])
    for query in (
        {"player_ids": "me"},
        {"player_ids": ids[:1] * 201},
        {"player_ids": ids[0], "around": ids[0]},
    ):
        problem = refused(
            parlour.api.get("/v1/ladders/s1", parlour.key, **query), "invalid_request"
        )
        assert "player_ids" in problem["detail"]


def test_a_player_with_no_friends_gets_no_rows(parlour, ten):
    assert parlour.ladder(player_ids="") == []


def test_200_ids_fit_in_a_url(two_services, redis_server):
    parlour = Parlour(two_services[0], redis_server.url)
    winner, _ = players = parlour.players(*"ab")
    parlour.seat(*players[::-1]).act("resign")
    assert names(parlour.ladder(player_ids=[winner["id"]] * 200)) == "a"


def test_an_apps_ladders_are_listed_until_they_are_dropped(parlour):
    api, players = parlour.api, parlour.players(*"abc")
    for name, count in (("week-2", 2), ("week-1", 3), ("all", 2)):
        table = parlour.seat(*players[:count], ladder=name)
        for player in players[: count - 1]:
            table.act("resign", player["token"])
    first = ok(api.get("/v1/ladders", players[0]["token"], limit=2))
    assert first["items"] == [{"name": "all", "players": 2}, {"name": "week-1", "players": 3}]
    api.delete("/v1/ladders/all", parlour.key)
    rest = ok(api.get("/v1/ladders", parlour.key, cursor=first["next_cursor"]))
    assert rest == {"items": [{"name": "week-2", "players": 2}]}
    assert len(ok(api.get("/v1/ladders", parlour.key))["items"]) == 2
    assert ok(api.get("/v1/ladders", new_app(api.redis.url)[1])) == {"items": []}
