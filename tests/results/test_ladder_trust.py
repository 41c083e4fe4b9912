"""Players try, with every token that they can get, to put a game on a ladder or take one off."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from ludo.game.dice import Dice
from tests.support.client import ALL_RIGHTS, Table
from tests.support.parlour import RANKED, Parlour
from tests.support.records import BOT, OPEN

one_of, number = st.sampled_from, st.integers(0, 11)
SHORT_GAME = {"pieces": 1, "arm_length": 5, "entry_rolls": [1, 2, 3, 4, 5, 6]}
QUEUE = RANKED | {"rules": SHORT_GAME, "auto_move": True, "bots_after_seconds": 30}
SCRIPT = {"dice": [6] * 50}
ACTIONS = [
    *(("resign", {}), ("abort", {}), ("leave", {}), ("rematch", {}), ("resume", {}), ("join", {})),
    *(("start", {"open_seats": "bots"}), ("start", {"open_seats": "drop"}), ("test/dice", SCRIPT)),
    *((f"seats/{color}/{what}", {}) for color in ("red", "yellow") for what in ("open", "bot")),
]


class Cheats(RuleBasedStateMachine):
    """The app forbids its players nothing, and lets them have its games' host tokens."""

    def __init__(self, api, seen):
        super().__init__()
        api.reset()
        self.api, self.seen = api, seen
        queue = QUEUE | {"max_party_size": 2}
        queues = {"ranked": queue, "bot plays on": queue | {"on_resign": "bot"}}
        self.parlour = Parlour(api, api.redis.url, queues=queues, players_may=ALL_RIGHTS)
        self.players = self.parlour.players(*"abc")
        self.tables, self.tokens, self.on_ladder = {}, {}, set()

    def player(self, n):
        return self.players[n % len(self.players)]

    def follow(self, response, is_on_ladder=False):
        assert response.status_code < 500
        if response.is_success and response.content:
            reply = response.json()
            game_id = reply["game"]["id"]
            self.table = self.tables.setdefault(game_id, Table(self.api, reply))
            given = [
                reply.get("host_token"),
                reply.get("seat_token"),
                *reply.get("seat_tokens", {}).values(),
            ]
            self.tokens.setdefault(game_id, []).extend(filter(None, given))
            self.code = reply.get("party_code") or reply["game"].get("join_code") or "none"
            self.on_ladder |= {game_id} if is_on_ladder else set()

    def token(self, n):
        tokens = [*self.tokens[self.table.id], *(player["token"] for player in self.players)]
        return tokens[n % len(tokens)]

    @initialize(is_matched=st.booleans())
    def begin(self, is_matched):
        self.queue(0, "ranked", 1)
        if is_matched:
            self.queue(1, "ranked", 1)

    @rule(n=number, queue=one_of(["ranked", "bot plays on"]), party_size=one_of([1, 1, 2]))
    def queue(self, n, queue, party_size):
        self.follow(
            self.api.match(self.player(n)["token"], queue=queue, party_size=party_size), True
        )

    @rule(n=number, others=st.lists(one_of([OPEN, OPEN, {}, BOT]), min_size=1, max_size=2))
    def app_opens_a_table(self, n, others):
        body = {"seats": [{"player_id": self.player(n)["id"]}, *others], "rules": SHORT_GAME}
        self.follow(self.api.post("/v1/games", body | {"ladder": "s1"}, self.parlour.key), True)

    @rule(
        n=number, ladder=one_of(["s1", None]), how=one_of(["create", "script", "match", "import"])
    )
    def make_their_own(self, n, ladder, how):
        path, body = {
            "create": ("games", {"seats": [{}, OPEN], "metadata": {"ladder": "s1"}}),
            "script": ("games", {"seats": [{}, OPEN], "test": SCRIPT}),
            "match": ("matchmaking", {"seat_count": 2, "rules": SHORT_GAME, "pool": '["", ""]'}),
            "import": ("games/import", {"record": self.table.record()}),
        }[how]
        self.follow(
            self.api.post(f"/v1/{path}", body | {"ladder": ladder}, self.player(n)["token"])
        )

    @rule(n=number, is_anonymous=one_of([False, False, True]))
    def join_by_code(self, n, is_anonymous):
        self.follow(self.api.join(self.code, None if is_anonymous else self.player(n)["token"]))

    @rule(n=number, action=one_of(ACTIONS))
    def act(self, n, action):
        self.follow(self.table.send(action[0], self.token(n), **action[1]))

    @rule(n=number)
    def delete(self, n):
        if self.table.id in self.on_ladder:
            assert not self.api.delete(self.table.path, self.token(n)).is_success

    @rule(rolls=one_of([4, 60]))
    def play(self, rolls):
        game = self.table.fetch(self.parlour.key)
        while rolls and (turn := game.get("turn")) and "waits_until" not in turn:
            piece = {"piece": 0} if turn["phase"] == "move" else {}
            reply = self.table.send(turn["phase"], self.parlour.key, color=turn["color"], **piece)
            game, rolls = reply.json().get("game", {}), rolls - 1

    @rule(seconds=one_of([31, 61, 200]))
    def stay_away(self, seconds):
        self.api.wait(seconds)

    def teardown(self):
        """The ladder counts just the honest games, and all of them."""
        self.api.wait(3600)
        honest = Counter()
        for game_id in self.on_ladder:
            game, events = (table := self.tables[game_id]).fetch(self.parlour.key), table.events()
            began = next((e["seq"] for e in events if e["type"] == "game_started"), None)
            seats = table.fetch(self.parlour.key, version=began)["seats"] if began else []
            ids = {seat.get("player_id") for seat in seats} - {None}
            if seats and len(ids) == len(seats):
                assert not game["is_test"]
                assert game["status"] == "finished" or self.never_came(events)
                honest.update(ids if game["status"] == "finished" else ())
                self.seen[game["end_reason"]] += 1
            elif game["status"] == "finished":
                self.seen["not all players"] += 1
        assert {row["player_id"]: row["games"] for row in self.parlour.ladder()} == honest

    @staticmethod
    def never_came(events):
        *before, timeout, _ = events
        own = (e for e in before if e["type"] == "rolled" and e["color"] == timeout.get("color"))
        return timeout["type"] == "timed_out" and not any(own)


@pytest.mark.slow
def test_no_calls_put_a_dishonest_game_on_a_ladder_or_take_a_lost_one_off(stopped, monkeypatch):
    make, seen = Dice.make, Counter()
    monkeypatch.setattr(Dice, "make", staticmethod(lambda _, *rest: make(bytes(32), *rest)))
    limits = settings(max_examples=80, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(partial(Cheats, stopped, seen), settings=limits)
    assert set(seen) >= {"home", "resignation", "timeout", "no_show", "not all players"}
