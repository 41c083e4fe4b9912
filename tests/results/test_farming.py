"""What a rating gains and loses in the games that players try to gain by."""

import pytest

from tests.support.client import ok
from tests.support.parlour import RANKED

TEAMS = {"seat_count": 4, "rules": {"teams": True}, "ladder": "s1"}


def changes(parlour, players):
    return [parlour.results(player)[0]["rating_change"] for player in players]


def test_thirty_new_guests_lift_a_player_to_1200(parlour):
    [farmer] = parlour.players("Farmer")
    for _ in range(30):
        parlour.beat(farmer, parlour.api.sign_in(app_id=parlour.id))
    assert parlour.ratings(farmer) == [1200]


@pytest.mark.parametrize("is_established", [False, True])
def test_one_accomplice_gives_as_little_however_often(parlour, is_established):
    farmer, accomplice = parlour.players("Farmer", "Accomplice")
    if is_established:
        parlour.rate(accomplice, 1000)
    ratings = []
    for _ in range(40):
        parlour.beat(farmer, accomplice)
        ratings += parlour.ratings(farmer)
    assert 1100 < ratings[9] == ratings[39] <= 1200


@pytest.mark.parametrize(
    ("own", "games", "after"),
    [(1490, 10, 1500), (1600, 10, 1600), (1190, 9, 1200), (1490, 9, 1490)],
)
def test_the_ceiling_is_500_above_an_established_opponent_and_lowers_nobody(
    parlour, own, games, after
):
    winner, loser = parlour.rated(winner=own, loser=1000)
    parlour.rate(loser, 1000, games)
    parlour.beat(winner, loser)
    assert parlour.ratings(winner) == [after]
    assert parlour.ratings(loser)[0] < 1000


def test_of_several_opponents_the_best_who_was_beaten_sets_it(parlour):
    parlour.set(queues={"ranked": RANKED | {"seat_count": 4}})
    players = parlour.rated(first=1590, second=900, third=1100, fourth=1000)
    table = parlour.match(*players)
    for player in players[1:]:
        table.act("resign", player["token"])
    assert parlour.ratings(players[0]) == [1600]


def test_the_keys_own_games_have_no_ceiling(parlour):
    [farmer] = parlour.players("Farmer")
    for n in range(5):
        parlour.seat(*parlour.players(str(n)), farmer).act("resign")
    assert parlour.ratings(farmer)[0] > 1300


def test_a_stranger_who_quits_loses_twice_as_much_as_their_partner(parlour):
    parlour.set(queues={"ranked": TEAMS})
    players = parlour.players(*"abcd")
    parlour.match(*players).act("resign", players[0]["token"])
    assert changes(parlour, players) == [-68, -34, 68, 68]


def test_that_holds_for_a_newcomer_whose_settled_partner_quits(parlour):
    parlour.set(queues={"ranked": TEAMS})
    players = parlour.rated(settled=1000) + parlour.players(*"bcd")
    parlour.match(*players).act("resign", players[0]["token"])
    leaver, stayer, *_ = changes(parlour, players)
    assert leaver < stayer < 0


def test_a_friend_who_quits_spares_their_partner_little(parlour):
    parlour.set(queues={"ranked": TEAMS})
    api, (leader, friend, *others) = parlour.api, parlour.players(*"abcd")
    code = api.seek(leader["token"], queue="ranked", party_size=2).created["party_code"]
    ok(api.join(code, friend["token"]))
    parlour.match(*others).act("resign", leader["token"])
    assert changes(parlour, [leader, friend]) == [-68, -61]


def test_those_who_lose_gain_nothing_by_another_leaving(parlour):
    rules = {"pieces": 1, "arm_length": 5}
    parlour.set(queues={"ranked": RANKED | {"seat_count": 4, "rules": rules, "auto_move": True}})
    players = parlour.players(*"abcd")
    table = parlour.match(*players)
    table.act("resign", players[3]["token"])
    table.play_out()
    assert [change > 0 for change in sorted(changes(parlour, players))] == [False] * 3 + [True]
