"""The game, the feed, results, totals, ratings and pictures all say the same of each person."""

import random
import re
from collections import Counter

import pytest

from ludo.game.dice import Dice
from tests.support.client import ok
from tests.support.parlour import Parlour
from tests.support.records import BOT, OPEN

SHORT = {"pieces": 1, "arm_length": 5, "start_pieces": 1, "captured_to": "start"}
POINTS = {"preset": "points", "pieces": 1, "rounds": 1}
SHOWN = ("color", "outcome", "won", "place")
PARTNERS = {"red": "yellow", "yellow": "red", "green": "blue", "blue": "green"}


@pytest.fixture
def dice(monkeypatch):
    """Fixes the dice of real games: the faces given, and then ones."""

    def script(*faces):
        monkeypatch.setattr("ludo.game.dice.derive_die", lambda _, n, __: (*faces, *[1] * n)[n - 1])

    return script


def rated_table(parlour, players, **body):
    seats = [{"player_id": player["id"]} for player in players]
    return parlour.api.create(parlour.key, seats=seats, ladder="s1", auto_move=True, **body)


def outcomes(game):
    return [(result["outcome"], result.get("place")) for result in game["results"]]


def totals(parlour, player):
    stats = parlour.stats(player)
    shown = ok(parlour.api.get(f"/v1/players/{player['id']}", parlour.key))
    names = ("games_played", "games_won", "games_tied")
    assert [shown[name] for name in names] == [stats[name] for name in names]
    return tuple(stats[name] for name in names)


def test_a_banned_players_bot_wins_on_the_board_and_their_victim_wins_the_game(parlour, dice):
    dice(6, 1)
    cheat, victim = parlour.players("Cheat", "Victim")
    table = rated_table(parlour, [cheat, victim], rules=POINTS)
    parlour.ban(cheat)
    table.game = table.fetch()
    game = table.play_out()
    parlour.api.wait(10)
    assert (game["winners"], outcomes(game)) == (["red"], [("lost", 2), ("won", 1)])
    assert [seat["place"] for seat in game["seats"]] == [2, 1]
    assert outcomes(parlour.feed("game_finished")[0]) == outcomes(game)
    assert (totals(parlour, cheat), totals(parlour, victim)) == ((1, 0, 0), (1, 1, 0))
    assert [parlour.results(p)[0]["rating_change"] for p in (cheat, victim)] == [-83, 83]
    picture = parlour.api.get(f"{table.path}/board.svg").text
    assert re.search(r"Victim\W* wins", picture)


@pytest.mark.parametrize(("how", "first"), [("ban", 1), ("delete", 1), ("ban and lift", 0)])
def test_a_player_who_is_home_already_loses_by_a_ban_or_a_deletion(parlour, dice, how, first):
    dice(*[4, 1, 1] * 14)
    players = parlour.players(*"abc")
    rules = {"pieces": 1, "start_pieces": 1, "play_for_places": True, "capture_bonus": False}
    table = rated_table(parlour, players, rules=rules)
    while table.seat("red")["status"] != "finished":
        table.step()
    if how == "delete":
        parlour.api.delete(f"/v1/players/{players[0]['id']}", parlour.key)
    else:
        parlour.ban(players[0])
    if how == "ban and lift":
        parlour.ban(players[0], banned=False)
    table.act("resign", table.tokens["yellow"])
    assert table.game["winners"] == ["red"]
    assert [result["won"] for result in table.game["results"]] == [n == first for n in range(3)]


def test_a_tie_is_a_win_for_neither(parlour, dice):
    dice(2, 2)
    players = parlour.players(*"ab")
    table = rated_table(parlour, players, rules=POINTS)
    game = table.play_out()
    parlour.api.wait(0)
    assert [tuple(result.values())[1:] for result in game["results"]] == [("tied", False, 1)] * 2
    assert [totals(parlour, player) for player in players] == [(1, 0, 1)] * 2
    assert "WINNER" not in parlour.api.get(f"{table.path}/board.svg").text


def test_nobody_wins_a_game_that_everyone_has_left(parlour):
    table = rated_table(parlour, players := parlour.players(*"ab"))
    table.act("seats/yellow/bot", parlour.key)
    table.act("resign", table.tokens["red"])
    assert (table.game["winners"], outcomes(table.game)) == (["yellow"], [("lost", 2)] * 2)
    parlour.api.wait(0)
    assert [parlour.results(player)[0]["rating_change"] for player in players] == [0, -83]


def test_an_aborted_game_is_void_and_one_in_play_has_no_results(parlour):
    table = rated_table(parlour, parlour.players(*"ab"))
    assert ("results" in table.game, table.game["is_rated"]) == (False, True)
    table.act("abort", parlour.key)
    assert (outcomes(table.game), table.game["is_rated"]) == ([("void", None)] * 2, False)
    assert outcomes(parlour.feed("game_aborted")[0]) == outcomes(table.game)
    assert "results" not in table.fetch(version=3)


@pytest.mark.parametrize("other", [{}, {"invited": True}], ids=["human", "invited"])
def test_a_game_in_which_a_player_got_another_seats_token_counts_for_nobody(parlour, other):
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.api.create(asha["token"], seats=[{}, other, OPEN])
    table.join(token=ben["token"])
    for _ in range(2):  # and in its rematch
        for token in table.tokens.values():
            table.send("join", token)
        table.act("resign", table.tokens["green"])
        table.act("resign", ben["token"])
        assert table.game["winners"] == ["red"]
        table = table.rematch(asha["token"])
    parlour.api.wait(10)
    for player in (asha, ben):
        assert (totals(parlour, player), parlour.results(player)) == ((0, 0, 0), [])
        assert sum(parlour.stats(player)["dice"]) == 0


@pytest.mark.parametrize("token", ["host", "red"])
def test_nor_does_one_whose_host_takes_another_seat_with_a_token_of_its_own(parlour, token):
    [asha] = parlour.players("Asha")
    table = parlour.api.create(asha["token"], seats=[{}, OPEN])
    table.act("resign", table.join(token=table.tokens.get(token, table.host))["seat_token"])
    assert (table.game["winners"], totals(parlour, asha)) == (["red"], (0, 0, 0))


def test_it_counts_again_once_a_stranger_has_that_seat(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    table = parlour.api.create(asha["token"], seats=[{}, {"invited": True}])
    table.act("leave", table.tokens["yellow"])
    ok(parlour.api.join(table.fetch(table.host)["join_code"], ben["token"]))
    table.act("resign", ben["token"])
    assert totals(parlour, asha) == (1, 1, 0)


def test_is_rated_turns_false_as_soon_as_a_game_cannot_be_rated(parlour):
    api, key, [asha] = parlour.api, parlour.key, parlour.players("Asha")
    me, guest = {"player_id": asha["id"]}, api.sign_in(key)

    def create(*others, **body):
        return api.create(key, seats=[me, *others], ladder="s1", **body)

    assert "is_rated" not in api.create(key).game
    for table in (create(BOT), create({}), create({"external_id": "81"}, test={})):
        assert table.game["is_rated"] is False
    filled, linked = create(OPEN), create({"player_id": guest["id"]}, {"external_id": "82"})
    assert filled.game["is_rated"] is linked.game["is_rated"] is True
    filled.act("start", key, open_seats="bots")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "82"}, key))
    assert filled.game["is_rated"] is linked.fetch()["is_rated"] is False


class RandomGame:
    """One rated game, in which anything that can end a person's part may happen."""

    def __init__(self, parlour, rng):
        self.parlour, self.rng, self.banned = parlour, rng, set()
        count = rng.choice([2, 3, 4, 4])
        self.teams = count == 4 and rng.random() < 0.6
        rules = rng.choice([SHORT, POINTS, POINTS | {"rounds": 2}]) | {"teams": self.teams}
        rules["play_for_places"] = not self.teams and rng.random() < 0.5
        clock = {"seconds": 60, "max_timeouts": 1, "then": rng.choice(["bot", "resign"])}
        self.table = rated_table(
            parlour,
            players := parlour.players(*"abcd"[:count]),
            rules=rules,
            on_resign=rng.choice(["out", "bot"]),
            clock=clock | {"no_show": rng.choice(["play_on", "play_on", "abort"])},
        )
        self.players = dict(zip(self.table.tokens, players, strict=True))
        self.trouble = rng.choice([0, 0.03, 0.3])

    def play_out(self):
        table = self.table
        while table.game["status"] == "active":
            if self.rng.random() < self.trouble:
                self.make_trouble(self.rng.choice(list(self.players)))
            elif table.seat(table.game["turn"]["color"])["kind"] == "bot":
                self.parlour.api.wait(300 if "waits_until" in table.game["turn"] else 0)
            else:
                table.step()
                continue
            table.game = table.fetch()
        self.parlour.api.wait(10)
        return table.fetch()

    def make_trouble(self, color):
        match self.rng.choice(["resign", "ban", "ban", "bot", "resume", "time"]):
            case "ban":
                self.banned ^= {color}
                self.parlour.ban(self.players[color], color in self.banned)
            case "bot":
                self.table.send(f"seats/{color}/bot", self.parlour.key)
            case "time":
                self.parlour.api.wait(60)
            case action:
                self.table.send(action, self.table.tokens[color])

    def check_against_the_board(self, game):
        """By the words of the rule, and with none of the service's own reckoning."""
        results = {result["color"]: result for result in game["results"]}
        gone = self.banned | {
            seat["color"]
            for seat in game["seats"]
            if seat["kind"] == "bot" or seat["status"] == "resigned"
        }
        stayed = set(results) - gone
        first = {color for color, result in results.items() if result["place"] == 1}
        assert first <= stayed
        assert bool(first) == bool(stayed)
        assert first == set(game["winners"]) - gone or set(game["winners"]) <= gone
        assert all(results[a]["place"] < results[b]["place"] for a in stayed for b in gone)
        for color, result in results.items():
            rivals = first - {color, self.teams and PARTNERS[color]}
            assert result["outcome"] == (
                "lost" if color not in first else "tied" if rivals else "won"
            )
        for seat in game["seats"]:
            place = results[seat["color"]]["place"]
            assert seat.get("place", None if self.teams else place) == place
        return gone

    def check_that_all_agree(self, game):
        [item] = self.parlour.feed("game_finished", "game_aborted")
        assert [{k: r[k] for k in SHOWN if k in r} for r in item["results"]] == game["results"]
        is_finished = game["status"] == "finished"
        assert game["is_rated"] == ("ladder" in item) == is_finished
        places = {result["color"]: result.get("place") for result in game["results"]}
        for result, player in zip(game["results"], self.players.values(), strict=True):
            outcome, own = result["outcome"], self.parlour.results(player)
            assert result["won"] == (outcome == "won")
            assert totals(self.parlour, player) == (
                is_finished,
                outcome == "won",
                outcome == "tied",
            )
            if not is_finished:
                assert (outcome, own, self.parlour.stats(player)["ratings"]) == ("void", [], {})
                continue
            [own] = own
            assert {name: own[name] for name in SHOWN} == result
            others = [*own["opponents"], *filter(None, [own.get("partner")])]
            assert {seat["color"]: seat["place"] for seat in [own, *others]} == places
            change = own["rating_change"]
            assert {"won": change > 0, "tied": change >= 0, "lost": change <= 0}[outcome]
            assert self.parlour.stats(player)["ratings"] == {"s1": 1000 + change}


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_everything_agrees_on_random_endings(stopped, monkeypatch, batch):
    make, seen = Dice.make, Counter()
    for seed in range(50 * batch, 50 * batch + 50):
        secret = seed.to_bytes(32)
        monkeypatch.setattr(Dice, "make", staticmethod(lambda _, *rest, s=secret: make(s, *rest)))
        stopped.reset()
        played = RandomGame(Parlour(stopped, stopped.redis.url), random.Random(seed))
        played.check_that_all_agree(game := played.play_out())
        if game["status"] == "finished":
            gone = played.check_against_the_board(game)
            seen.update(result["outcome"] for result in game["results"])
            seen.update(teams=played.teams, banned=len(played.banned))
            seen.update(overruled=len(gone & set(game["winners"])))
    assert set(+seen) == {"won", "tied", "lost", "teams", "banned", "overruled"}
