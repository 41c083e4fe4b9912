"""A client of a ranked queue, whose players block, form a party, move and have games voided."""

import itertools
import random
from contextlib import closing
from uuid import uuid4

from tests.faults.caller import Caller
from tests.faults.clients import GAMES_OF_THREE_PEOPLE, LADDER, RATED_GAME, Client
from tests.faults.history import Action, Played

QUEUE = RATED_GAME | {"seat_count": 3, "rating_wait_seconds": 0, "wait_seconds": 86_400}


class Seekers(Client):
    """Every request is sent to all the services at once, and then until it has an answer."""

    def __init__(self, run, app_key):
        super().__init__(run, "seekers")
        self.caller = Caller(run.ports, run.history, random.Random(self.chance.random()))
        self._app_key, self._tables, self.rounds = app_key, {}, 0

    def work(self):
        with closing(self.caller):
            assert (
                self.caller.ask(f"/v1/app/queues/{LADDER}", self._app_key, "k", QUEUE, "PUT")[0]
                == 200
            )
            for era in itertools.count():
                names = [f"seeker {name} {era}" for name in "abc"]
                ids = {n: self._post("/v1/players", external_id=n)["player"]["id"] for n in names}
                for number in range(GAMES_OF_THREE_PEOPLE):
                    self._play(ids, *self.chance.sample(names, 3), voids=number % 2 == 1)
                    self.rounds += 1
                    if self.stopping.is_set():
                        return

    def _play(self, ids, lone, leader, friend, voids):
        """A block keeps one player from a party's table. Once it is lifted, they move there."""
        blocks = f"/v1/players/{ids[lone]}/blocks"
        block = self._post(blocks, player_id=ids[leader])
        search = {"queue": LADDER, "may_move": True}
        first, _ = self._seat("/v1/matchmaking", external_id=lone, **search)
        table, party = self._seat("/v1/matchmaking", external_id=leader, party_size=2, **search)
        assert table is not first, "a block did not keep two players apart"
        self._seat("/v1/games/join", external_id=friend, join_code=party["party_code"])
        self.caller.ask(f"{blocks}/{block['id']}", self._app_key, method="DELETE")
        _, moved = self._seat("/v1/matchmaking", external_id=lone, **search)
        table.seated = sorted([lone, leader, friend])
        table.rated = {
            seat["color"]: seat.get("external_id") for seat in self._game(table)["seats"]
        }
        assert (moved["game"]["id"], moved.get("renewed")) == (table.id, True), moved
        for loser in (leader, lone):
            self._seat(f"/v1/games/{table.id}/resign", external_id=loser)
        if voids:
            table.is_voided = bool(self._post(f"/v1/games/{table.id}/void"))

    def _game(self, table):
        return self.caller.ask(f"/v1/games/{table.id}", self._app_key)[1]

    def _seat(self, path, **body):
        reply = self._post(path, **body)
        if (game_id := reply["game"]["id"]) not in self._tables:
            self._tables[game_id] = Played(game_id, clocked=False, hooked=False, seated=[])
            self.history.games.append(self._tables[game_id])
        self._tables[game_id].actions.append(Action(path, [reply["events"]]))
        return self._tables[game_id], reply

    def _post(self, path, **body):
        request = (path, self._app_key, str(uuid4()), body)
        self.caller.ask_all(*request)
        status, reply = self.caller.ask(*request)
        assert status in (200, 201), (path, reply)
        return reply
