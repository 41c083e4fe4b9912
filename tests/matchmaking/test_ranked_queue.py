"""People enter a staked queue, move, block, play and are voided, in any order."""

from collections import Counter
from functools import partial
from itertools import combinations

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.support.client import Table, ok
from tests.support.parlour import Parlour, seed_matchmaking
from tests.support.verifying import verify

RATINGS = {"a": 1000, "b": 1030, "c": 1200, "d": 1400, "e": 1420, "f": 1900, "g": 600}
one_of = st.sampled_from
people, numbers = one_of(sorted(RATINGS)), st.integers(0, 9)
TABLES = [{"seat_count": 2}, {"seat_count": 3}, {"seat_count": 4, "rules": {"teams": True}}]
QUEUE = {"ladder": "s1", "entry": "key", "clock": {"seconds": 100_000}, "max_party_size": 2}


def names_at(game):
    return [seat["name"] for seat in game["seats"] if "name" in seat]


class Seekers(RuleBasedStateMachine):
    def __init__(self, api, seen):
        super().__init__()
        api.reset()
        self.api, self.seen = api, seen
        self.stakes = Counter()  # taken, by name
        self.blocks, self.parties, self.codes, self.leavings = {}, [], {}, 0
        self.games, self.changes, self.voided = {}, {}, set()
        self.in_parties = set()  # who has ever led one, and so may be unmovable

    @initialize(table=one_of(TABLES), first=st.lists(people, min_size=2, max_size=5))
    def set_up(self, table, first):
        self.parlour = Parlour(self.api, self.api.redis.url, queues={"q": QUEUE | table})
        self.key, self.seat_count = self.parlour.key, table["seat_count"]
        self.players = dict(zip(RATINGS, self.parlour.rated(**RATINGS), strict=True))
        for who in first:
            self.enter(who, True, 1)

    def follow(self, who, response):
        """As a backend would, and with a check of each game as it starts."""
        assert response.status_code in (200, 403, 409), response.text
        self.seen[response.json().get("reason")] += 1
        if response.is_success:
            reply = response.json()
            self.stakes[who] += not reply.get("renewed")
            self.games.setdefault(reply["game"]["id"], Table(self.api, reply))
            if "party_code" in reply:
                self.codes[who] = reply["party_code"]
                self.in_parties.add(who)
            if any(event["type"] == "game_started" for event in reply["events"]):
                self.check_apart(reply["game"])
        return response.is_success

    def check_apart(self, game):
        assert not {*map(frozenset, combinations(names_at(game), 2))} & {
            *map(frozenset, self.blocks)
        }

    def live_games(self):
        games = ok(self.api.get("/v1/games", self.key, limit=200))["items"]
        return [game for game in games if game["status"] in ("waiting", "active")]

    def waiting(self):
        return [game for game in self.live_games() if game["status"] == "waiting"]

    @rule(who=people, may_move=one_of([True, True, False]), party_size=one_of([1, 1, 1, 2]))
    def enter(self, who, may_move, party_size):
        body = {"queue": "q", "may_move": may_move, "party_size": party_size}
        self.follow(who, self.api.match(self.key, player_id=self.players[who]["id"], **body))

    @rule(order=st.permutations(sorted(RATINGS)), seconds=one_of([1, 10, 21]))
    def all_ask_again(self, order, seconds):
        self.api.wait(seconds)
        for who in order:
            self.follow(who, self.api.match(self.players[who]["token"], queue="q"))

    @rule(pair=st.lists(people, min_size=2, max_size=2, unique=True))
    def enter_as_a_party(self, pair):
        self.codes.clear()
        self.enter(pair[0], True, 2)
        self.join_a_party(pair[1], 0)

    @rule(who=people, n=numbers)
    def join_a_party(self, who, n):
        if leaders := sorted(self.codes.keys() - {who}):
            leader = leaders[n % len(leaders)]
            response = self.api.join(
                self.codes.pop(leader), self.key, player_id=self.players[who]["id"]
            )
            is_there = response.status_code != 422 and self.follow(who, response)
            if (
                is_there
                and response.json()["events"]
                and leader in names_at(response.json()["game"])
            ):
                self.parties = [party for party in self.parties if who not in party]
                self.parties.append({leader, who})
                self.seen["a party"] += 1

    @rule(who=people)
    def leave(self, who):
        for game in self.waiting():
            self.games[game["id"]].send("leave", self.players[who]["token"])

    @rule(who=people, other=people)
    def block_or_lift(self, who, other):
        path, token = "/v1/players/me/blocks", self.players[who]["token"]
        if block_id := self.blocks.pop((who, other), None):
            assert self.api.delete(f"{path}/{block_id}", token).status_code == 204
        elif who != other:
            made = self.api.post(path, {"player_id": self.players[other]["id"]}, token)
            self.blocks[who, other] = ok(made, 201)["id"]

    @rule(seconds=one_of([5, 61]), timers_run=st.booleans())
    def time_passes(self, seconds, timers_run):
        (self.api.wait if timers_run else self.api.skip)(seconds)

    @rule(n=numbers)
    def finish_the_games(self, n):
        for game in self.live_games():
            table, names = self.games[game["id"]], names_at(game)
            while game["status"] == "active":
                ok(table.send("resign", self.players[names.pop(n % len(names))]["token"]))
                game = table.game
            if game["status"] == "finished":
                self.changes[table.id] = {
                    name: result["rating_change"]
                    for name in names_at(game)
                    for result in self.parlour.results(self.players[name])
                    if result["game_id"] == table.id
                }

    @rule(n=numbers, deletes=st.booleans(), times=one_of([2, 1]))
    def void(self, n, deletes, times):
        self.finish_the_games(n)
        for _ in range(times if self.changes else 0):
            table = self.games[[*self.changes][n % len(self.changes)]]
            if deletes:
                self.api.delete(table.path, self.key)
            ok(self.api.post(f"{table.path}/void", {}, self.key))
            self.seen["voided again" if table.id in self.voided else "voided"] += 1
            self.voided.add(table.id)

    @invariant()
    def every_stake_is_one_seat_or_has_been_settled(self):
        settled = Counter()
        for item in self.parlour.feed("seat_left", "game_finished", "game_aborted"):
            seats = item.get("results", [] if "moved_to" in item else [item])
            settled.update(seat["external_id"].removeprefix("ext-") for seat in seats)
            self.seen["moved"] += "moved_to" in item
        games = self.live_games()
        assert +self.stakes == settled + Counter(name for game in games for name in names_at(game))
        waiting = [game for game in games if game["status"] == "waiting"]
        assert (
            max(Counter(name for game in waiting for name in names_at(game)).values(), default=1)
            == 1
        )
        for game in waiting:
            self.check_apart(game)
        self.check_parties(games)

    def check_parties(self, games):
        """A party ends when one of it leaves or lapses, and not by anyone's being moved."""
        left = self.parlour.feed("seat_left")[self.leavings :]
        self.leavings += len(left)
        gone = {item["external_id"].removeprefix("ext-") for item in left if "moved_to" not in item}
        self.parties = [party for party in self.parties if not party & gone]
        for party in self.parties:
            assert any(party <= {*names_at(game)} for game in games), party
        waiting = [{*names_at(game)} for game in games if game["status"] == "waiting"]
        self.parties = [party for party in self.parties if any(party <= at for at in waiting)]

    @invariant()
    def each_game_is_rated_once_unless_it_was_voided(self):
        counted = [changes for id_, changes in self.changes.items() if id_ not in self.voided]
        assert {row["name"]: (row["rating"], row["games"]) for row in self.parlour.ladder()} == {
            name: (
                rating + sum(changes.get(name, 0) for changes in counted),
                10 + sum(name in changes for changes in counted),
            )
            for name, rating in RATINGS.items()
        }
        assert sorted(item["game_id"] for item in self.parlour.feed("game_voided")) == sorted(
            self.voided
        )

    def teardown(self):
        """With no blocks, people who may move and go on asking all get what games there can be."""
        if not self.games:
            return
        for pair in [*self.blocks]:
            self.block_or_lift(*pair)
        for who in self.in_parties:
            self.leave(who)
        for _ in range(5):
            for who in (name for game in self.waiting() for name in names_at(game)):
                self.api.match(self.players[who]["token"], queue="q", may_move=True)
            self.api.wait(20)
        assert sum(len(names_at(game)) for game in self.waiting()) < self.seat_count
        for game in self.live_games():
            assert verify(self.games[game["id"]].record())[0] == 0


@pytest.mark.slow
def test_every_seat_party_block_and_rating_is_accounted_for(stopped, monkeypatch):
    seed_matchmaking(monkeypatch)
    seen, limits = (
        Counter(),
        settings(max_examples=35, stateful_step_count=20, phases=[Phase.generate]),
    )
    run_state_machine_as_test(partial(Seekers, stopped, seen), settings=limits)
    assert {*+seen} >= {"moved", "a party", "voided", "voided again", "search_lapsed", "policy"}
