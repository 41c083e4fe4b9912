"""Players and listeners, each a thread that writes down what it is told."""

import itertools
import random
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from uuid import uuid4

import msgspec

from tests.faults.caller import HANG_SECONDS, PAUSE_SECONDS, Caller
from tests.faults.history import Action, Played, SignIn

CLOCK = {"seconds": 1, "max_timeouts": 2, "then": "resign"}
NEARLY_HOME = {"red": [44, 56, 56, 56], "yellow": [44, 56, 56, 56]}
KINDS = ("endgame", "clocked", "whole", "rated", "rated", "whole")
LADDER = "faults"
RATED_GAME = {
    "ladder": LADDER,
    "rules": {"pieces": 1, "arm_length": 5, "entry_rolls": [1, 2, 3, 4, 5, 6]},
    "clock": {"seconds": 86_400},
    "auto_move": True,
}
# All rated clients seat the same three people, until they might outgrow their lists of results.
GAMES_OF_THREE_PEOPLE = 150
REPEATED, DOUBLED = 0.03, 0.03  # shares of actions sent again, and to all services at once


class Client(threading.Thread):
    def __init__(self, run, name):
        super().__init__(name=name, daemon=True)
        self.history, self.ports = run.history, run.ports
        self.chance = random.Random(f"{run.seed} {name}")
        self.stopping = threading.Event()

    def run(self):
        try:
            self.work()
        except Exception as error:
            self.history.complaints.append(f"{self.name} gave up: {error!r}")


class Player(Client):
    """Plays both seats of one game after another. It walks away from a game with a clock."""

    def __init__(self, run, number, app_key, hooked):
        super().__init__(run, f"player-{number}")
        self.caller = Caller(run.ports, run.history, random.Random(self.chance.random()))
        self._kind = KINDS[number % len(KINDS)]
        self._app_key, self._hooked, self._listen = app_key, hooked, run.maybe_listen
        self._keys = 0

    def work(self):
        with closing(self.caller):
            while not self.stopping.is_set():
                self._play(self._create())

    def _create(self):
        body = {"seats": [{"color": color} for color in NEARLY_HOME]}
        if self._kind == "clocked":
            body["clock"] = CLOCK
        elif self._kind == "endgame":
            body["test"] = {"position": NEARLY_HOME, "seed": str(self.chance.random())}
        elif self._kind == "rated":
            era = sum(bool(played.rated) for played in self.history.games) // GAMES_OF_THREE_PEOPLE
            people = self.chance.sample([f"{name} {era}" for name in "abc"], 2)
            body = RATED_GAME | {"seats": [{"external_id": person} for person in people]}
        key = self._new_key()
        status, created = self.caller.ask("/v1/games", self._app_key, key, body)
        assert status == 201, created
        return key, created

    def _play(self, creation):
        key, created = creation
        game = created["game"]
        played = Played(game["id"], self._kind == "clocked", self._hooked)
        played.rated = {s["color"]: s["external_id"] for s in game["seats"] if "external_id" in s}
        played.actions.append(Action(key, [created["events"]]))
        self.history.games.append(played)
        self._listen(played)
        steps = self.chance.randrange(10, 60) if played.clocked else 10_000
        while steps and game and "turn" in game and not self.stopping.is_set():
            steps -= 1
            # A test game's host plays for either seat, so the rules would not stop a second roll.
            seat_token = created["seat_tokens"][game["turn"]["color"]]
            game = self._step(
                played, game["turn"], created["host_token"] if game["is_test"] else seat_token
            )
        self.history.endings += bool(game and game["status"] == "finished")

    def _step(self, played, turn, token):
        """The game after one action, or None if it is gone."""
        path, key = f"/v1/games/{played.id}", self._new_key()
        if turn["phase"] == "roll":
            request = (f"{path}/roll", token, key, {"salt": key})  # so the log names its cause
        else:
            piece = self.chance.choice(turn["legal_moves"])["piece"]
            request = (f"{path}/move", token, key, {"piece": piece})
        luck = self.chance.random()
        answers = self.caller.ask_all(*request) if luck < DOUBLED else []
        if not answers or luck > 1 - REPEATED:
            answers.append(self.caller.ask(*request))
        if luck > 1 - REPEATED and answers[0][0] == 200:
            answers.append(self.caller.ask(*request))
        played.actions.append(
            Action(key, [reply["events"] for status, reply in answers if status == 200])
        )
        self.history.acknowledged += bool(played.actions[-1].answers)
        status, reply = answers[-1]
        if status == 200:
            return reply["game"]
        gone = (404,) if self.history.may_rewind else ()
        assert status in (409, *gone), reply
        status, game = self.caller.ask(path)
        assert status in (200, *gone), game
        return game if status == 200 else None

    def _new_key(self):
        self._keys += 1
        return f"{self.name}-{self._keys}"


class Newcomers(Client):
    """Signs people in, before and after a game that one of them resigns.

    It also does what needs no credential, which a service can answer without reading anything.
    """

    def __init__(self, run, app_key):
        super().__init__(run, "newcomers")
        self.caller = Caller(run.ports, run.history, random.Random(self.chance.random()))
        self._app_key, self.sets_clocks = app_key, False

    def work(self):
        with closing(self.caller):
            for number in itertools.count():
                early, late = f"early {number}", f"late {number}"
                self._sign_in(self._app_key, external_id=early)
                self._play(self._app_key, {"external_id": early}, {"external_id": late})
                self._sign_in(self._app_key, external_id=early)
                self._sign_in(self._app_key, external_id=late)
                self._sign_in(None)
                self._play(None, {}, {})
                if self.sets_clocks:
                    self._create(None, seats=[{}, {}], clock=CLOCK)  # and walks away
                if self.stopping.wait(PAUSE_SECONDS):
                    return

    def _sign_in(self, token, **who):
        _, reply = self._post("/v1/players", token, who | {"name": "Asha"})
        self.history.sign_ins.append(SignIn(reply["player"], reply["player_token"]))

    def _create(self, token, **body):
        key, created = self._post("/v1/games", token, body)
        played = Played(created["game"]["id"], "clock" in body, False, of_an_app=bool(token))
        played.actions.append(Action(key, [created["events"]]))
        self.history.games.append(played)
        return played, created

    def _play(self, token, loser, winner):
        played, created = self._create(token, seats=[loser, winner])
        key, reply = self._post(f"/v1/games/{played.id}/resign", created["seat_tokens"]["red"], {})
        played.actions.append(Action(key, [reply["events"]]))
        if token:
            played.members = {loser["external_id"]: False, winner["external_id"]: True}

    def _post(self, path, token, body):
        status, reply = self.caller.ask(path, token, key := str(uuid4()), body)
        assert status in (200, 201), (path, reply)
        return key, reply


class Listener(Client):
    """Follows a stream as EventSource does, from any service."""

    def __init__(self, run, played):
        super().__init__(run, f"listener-{played.id}")
        self._played, self._cursor = played, 0
        played.heard = []

    def work(self):
        while not self.stopping.is_set():
            port = self.chance.choice(self.ports)
            connection = HTTPConnection("127.0.0.1", port, timeout=HANG_SECONDS)
            with closing(connection), suppress(ConnectionError, HTTPException):
                self._follow(connection)
            self.stopping.wait(5 * PAUSE_SECONDS)

    def _follow(self, connection):
        path = f"/v1/games/{self._played.id}/stream"
        connection.request("GET", path, headers={"Last-Event-ID": str(self._cursor)})
        with connection.getresponse() as reply:
            assert reply.status in (200, 204, 404), reply.status
            if reply.status == 204:  # the game is long over, and EventSource would not come back
                self.stopping.set()
            for line in reply:
                if line.startswith(b"id: "):
                    cursor = int(line[4:].strip() or 0)
                elif line.startswith(b"data: ") and line.endswith(b"\n"):
                    self._hear(msgspec.json.decode(line[6:]), cursor)

    def _hear(self, message, cursor):
        played = self._played
        del played.heard[message["game"]["version"] :]  # after a rewind
        played.heard += message["events"]
        played.last_heard, self._cursor = message["game"], cursor
