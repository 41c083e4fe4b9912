"""People join, leave, decline, time out and return, in any order and under any options."""

from functools import partial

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

from ludo.game.dice import Dice
from tests.support.client import Table, new_app, ok, refused
from tests.support.records import BOT, INVITED, OPEN
from tests.support.verifying import verify

PEOPLE = "abcde"
people = st.sampled_from(PEOPLE)
one_of = st.sampled_from

CLOCKS = st.fixed_dictionaries(
    {
        "seconds": st.just(10),
        "max_timeouts": one_of([1, 2]),
        "then": one_of(["bot", "resign"]),
        "no_show": one_of(["play_on", "play_on", "abort"]),
    }
)
OPTIONS = st.fixed_dictionaries(
    {
        "auto_roll": st.booleans(),
        "auto_move": st.booleans(),
        "bot_delay_ms": one_of([0, 0, 0, 2000]),
        "on_resign": one_of(["out", "bot"]),
        "clock": CLOCKS | CLOCKS | st.none(),
    }
)
START_BY = st.none() | st.fixed_dictionaries(
    {"seconds": st.just(30), "then": one_of(["abort", "bots", "forfeit"])}
)
WAITS = st.fixed_dictionaries(
    {
        "party_size": one_of([1, 1, 2]),
        "wait_seconds": one_of([None, 20]),
        "bots_after_seconds": one_of([None, None, 40]),
    }
)
SHORT_GAME = {"pieces": 2, "pieces_to_win": 1, "arm_length": 5, "entry_rolls": [1, 2, 3, 4, 5, 6]}


class People(RuleBasedStateMachine):
    """Every request may be refused, but only as the spec says: the client checks each reply."""

    def __init__(self, api, seen):
        super().__init__()
        api.reset()
        self.api, self.seen, self.key = api, seen, new_app(api.redis.url)[1]
        self.tokens = {name: api.sign_in(self.key, external_id=name)["token"] for name in PEOPLE}
        self.tables, self.party_code = {}, None
        self.made_by_key = None  # its rematches are players', since only they ask for one
        self.hosts = {}  # by game: a person, "the app", "matchmaking", or None for no host at all

    @initialize(
        options=OPTIONS,
        seats=st.lists(one_of(["here", "open", "invited", "here", "bot"]), min_size=2, max_size=4),
        start_by=START_BY,
        teams=st.booleans(),
        made_by=one_of(["app", "app", "matchmaking"]),
        listed=st.booleans(),
    )
    def set_up(self, options, seats, start_by, teams, made_by, listed):
        options |= {"rules": SHORT_GAME | {"teams": teams and len(seats) == 4}}
        self.search = options | {"seat_count": len(seats)}
        if made_by == "matchmaking":
            self.seek("a", {})
            return
        humans = (
            name for kind, name in zip(seats, PEOPLE, strict=False) if kind in ("here", "invited")
        )
        creator = next(humans, "the app")
        kinds = {"open": OPEN, "bot": BOT}
        seats = [
            kinds.get(kind, {"external_id": name} | (INVITED if kind == "invited" else {}))
            for kind, name in zip(seats, PEOPLE, strict=False)
        ]
        body = options | {"seats": seats, "start_by": start_by, "listed": listed}
        self.follow(self.api.post("/v1/games", body, self.key), creator)
        self.made_by_key = next(iter(self.tables), None)

    def follow(self, response, host="matchmaking"):
        """The latest game that a reply has shown is the one that people turn to."""
        if response.is_success:
            reply = response.json()
            self.table = self.tables.setdefault(reply["game"]["id"], Table(self.api, reply))
            self.hosts.setdefault(self.table.id, host)
            self.party_code = reply.get("party_code", self.party_code)

    def send(self, who, action, table=None, **body):
        table = table or self.table
        response = table.send(action, self.tokens.get(who, self.key), **body)
        assert response.status_code in (200, 403, 409, 422), response.text
        host = self.hosts[table.id]  # which a rematch inherits
        self.follow(response, None if host == "matchmaking" else host)

    def someone_seated(self, number, table=None):
        seats = (table or self.table).fetch(self.key)["seats"]
        names = [seat["external_id"] for seat in seats if "external_id" in seat] or PEOPLE
        return names[number % len(names)]

    @rule(who=people, wait=WAITS)
    def seek(self, who, wait):
        self.follow(self.api.match(self.tokens[who], **self.search, **wait))

    @rule(who=people, as_friend=st.booleans())
    def join_by_code(self, who, as_friend):
        code = (as_friend and self.party_code) or self.table.fetch(self.key).get("join_code")
        if code:
            self.follow(self.api.join(code, self.tokens[who]))

    @rule(n=st.integers(0, 3), action=one_of(["join", "leave", "resign", "resume"]))
    def act(self, n, action):
        self.send(self.someone_seated(n), action)

    @rule(n=st.integers(0, 4), open_seats=one_of(["drop", "bots"]))
    def start(self, n, open_seats):
        self.send("host" if n == 4 else self.someone_seated(n), "start", open_seats=open_seats)

    @rule(color=one_of(["red", "green", "yellow"]), action=one_of(["open", "bot"]))
    def host_steps_in(self, color, action):
        if any(seat["color"] == color for seat in self.table.fetch()["seats"]):
            self.send("host", f"seats/{color}/{action}")

    @rule(n=st.integers(0, 3), ending=st.booleans())
    def ask_for_a_rematch(self, n, ending):
        if ending and self.table.fetch()["status"] == "active":
            self.send("host", "abort")
        if over := [t for t in self.tables.values() if "secret" in t.fetch()["dice"]]:
            self.send(self.someone_seated(n, over[-1]), "rematch", over[-1])

    @rule()
    def play(self):
        if turn := self.table.fetch().get("turn"):
            piece = {"piece": turn["legal_moves"][0]["piece"]} if turn["legal_moves"] else {}
            self.send("host", turn["phase"], color=turn["color"], **piece)

    @rule(seconds=one_of([5, 11, 31, 61]), timers_run=one_of([True, True, False]))
    def time_passes(self, seconds, timers_run):
        (self.api.wait if timers_run else self.api.skip)(seconds)

    @rule(seconds=one_of([11, 61, 290]))
    def go_away_and_return(self, seconds):
        self.api.wait(seconds)
        if replaced := [s for s in self.table.fetch(self.key)["seats"] if "replaced" in s]:
            self.send(replaced[0]["external_id"], "resume")

    @invariant()
    def nobody_has_two_seats(self):
        seats = self.table.fetch(self.key)["seats"]
        names = [seat["external_id"] for seat in seats if "external_id" in seat]
        assert len(names) == len(set(names))

    def teardown(self):
        """Wherever things stand, every person can get out, and every game with a clock ends."""
        self.api.wait(0)
        for table in self.tables.values():
            self.check_can_start_or_leave(table)
        self.api.wait(6 * 3600)
        for table in self.tables.values():
            game, record = table.fetch(), table.record()
            assert game["status"] != "active" or ("clock" not in game and self.awaits_person(game))
            assert game["status"] != "waiting" or "start_by" not in game
            status, output = verify(record)
            assert status == 0, output
            self.seen |= {event["type"] for event in record["events"]}

    def check_can_start_or_leave(self, table):
        game = table.fetch(self.key)
        if game["status"] != "waiting":
            return
        humans = [seat for seat in game["seats"] if seat["kind"] == "human"]
        *leavers, last = sorted(humans, key=lambda seat: seat["status"] == "playing") or [None]
        for seat in leavers:
            ok(table.send("leave", self.tokens[seat["external_id"]]))
        if last is None:
            return
        name, is_present = last["external_id"], last["status"] == "playing"
        if table.id == self.made_by_key:
            refused(table.send("start", self.tokens[name], open_seats="bots"), "forbidden")
            ok(table.send("leave", self.tokens[name]))
        elif is_present and self.hosts[table.id] not in (name, "the app", "matchmaking"):
            ok(table.send("start", self.tokens[name], open_seats="bots"))
        else:
            ok(table.send("leave", self.tokens[name]))
        self.seen.add("started by a seat" if table.game["status"] != "waiting" else "left")

    @staticmethod
    def awaits_person(game):
        return any(
            s["kind"] == "human" and s["color"] == game["turn"]["color"] for s in game["seats"]
        )


@pytest.mark.slow
def test_no_table_is_stuck(stopped, monkeypatch):
    make, seen = Dice.make, set()
    monkeypatch.setattr(Dice, "make", staticmethod(lambda _, *rest: make(bytes(32), *rest)))
    run_state_machine_as_test(
        partial(People, stopped, seen),
        settings=settings(max_examples=120, stateful_step_count=15, phases=[Phase.generate]),
    )
    assert seen >= {
        *("seat_joined", "seat_left", "timed_out", "seat_replaced", "seat_resumed"),
        *("seat_resigned", "game_finished", "game_aborted", "rematch_created"),
        *("started by a seat", "left"),
    }
