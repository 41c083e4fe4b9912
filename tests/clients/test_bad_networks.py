"""Each library plays a whole ranked game while everything between it and Redis fails."""

import json
import random
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from tests.clients.network import Network
from tests.support.client import Api, new_app, ok
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.tools import need
from tests.support.waiting import wait_until

PLAYERS = Path(__file__).parent / "players"
# With every piece out and a fixed number of rounds, a game has at least 60 actions.
RULES = {"start_pieces": 4, "rounds": 16}
QUEUE = {"seat_count": 2, "rules": RULES, "ladder": "ranked", "clock": {"seconds": 300}}
FAULTS = ["lose_reply", "429", "503", "lose_request", "502"]
# By how many actions the two players have asked for.
DISASTERS = {6: "kill", 11: "kill", 16: "restart", 24: "save", 32: "rewind", 46: "kill", 51: "kill"}


def series(seed, faults):
    """All of them, again and again, each time in another order."""
    chance = random.Random(seed)
    while True:
        yield from chance.sample(faults, len(faults))


class Player:
    def __init__(self, match, command, kind, folder):
        self.match, self.folder = match, folder
        self.network = Network(match.service.url, self.meddle)
        self.command = [*command, self.network.url, match.app_id, folder, kind]
        self.faults = series(kind, FAULTS + [None] * 15)
        self.stream_faults = series(kind, ["drop", "drop", "drop", None])
        self.process = None
        self.lives = 0

    def start(self):
        self.lives += 1
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, text=True)

    def meddle(self, call):
        with self.match.lock:
            is_new = call.key not in self.match.keys
            if call.action in ("roll", "move") and is_new:
                self.match.keys.append(call.key)
                if disaster := DISASTERS.get(len(self.match.keys)):
                    return self.match.suffer(disaster, self)
            if call.action == "stream" and next(self.stream_faults):
                return "drop"
            is_entry = call.action in ("players", "matchmaking")
            if is_entry and [each.action for each in self.network.calls].count(call.action) == 1:
                return "lose_reply"
            return next(self.faults)

    def kill(self):
        """Never inside its listener, after which it would rightly be given that change again."""
        process = psutil.Process(self.process.pid)

        def stop_between_changes():
            process.suspend()
            wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
            files = self.folder.glob("storage/ludo.position.*")
            cursors = [json.loads(file.read_text())["cursor"] for file in files]
            return cursors == [len(self.seen()[0])] or process.resume()

        wait_until(stop_between_changes)
        process.kill()

    def has_finished(self):
        if self.process.poll() == -signal.SIGKILL:
            self.process.stdout.close()
            self.start()
        assert self.process.returncode in (None, 0)
        return self.process.returncode == 0

    def seen(self):
        """The events that it was given and not told to forget, and how many it was told to."""
        events, forgotten = [], 0
        for change in map(json.loads, (self.folder / "journal").read_text().splitlines()):
            if change["rewoundTo"] is not None:
                forgotten += len(events[change["rewoundTo"] :])
                del events[change["rewoundTo"] :]
            events += change["events"]
        return events, forgotten


class Match:
    def __init__(self, stack, folder):
        self.stack, self.lock, self.keys, self.players = stack, threading.Lock(), [], []
        self.redis = stack.enter_context(RedisServer(folder))
        self.app_id, self.key = new_app(self.redis.url, guests=True)
        self.service = stack.enter_context(Service("--redis-url", self.redis.url))
        ok(Api(self.service.url).put("/v1/app/queues/ranked", QUEUE, self.key))
        self.suffered = []

    def suffer(self, disaster, player):
        self.suffered.append(disaster)
        if disaster == "kill":
            player.kill()
            return "lose_reply" if self.suffered.count("kill") % 2 else "lose_request"
        if disaster == "restart":
            self.service.kill()
            self.service = self.stack.enter_context(Service("--redis-url", self.redis.url))
            for each in self.players:
                each.network.upstream = self.service.url
        if disaster == "save":
            self.redis.client.save()
        if disaster == "rewind":
            self.statuses = {call.status for each in self.players for call in each.network.calls}
            self.redis.kill()
            self.redis.start()
        return None


@pytest.mark.parametrize(
    ("program", "script", "kinds"),
    [("node", "player.mjs", ["node", "bare"]), (sys.executable, "player.py", ["sync", "async"])],
    ids=["javascript", "python"],
)
def test_each_action_is_made_once_and_each_event_seen_once(tmp_path, program, script, kinds):
    with ExitStack() as stack:
        match = Match(stack, tmp_path / "redis")
        for kind in kinds:
            player = Player(match, [need(program), PLAYERS / script], kind, tmp_path / kind)
            match.players.append(player)
            stack.enter_context(player.network)
            player.start()
            stack.callback(lambda player=player: player.process.kill())
        wait_until(lambda: all([each.has_finished() for each in match.players]), timeout=180)  # noqa: C419

        api = Api(match.service.url)
        [game] = ok(api.get("/v1/games", match.key))["items"]
        log = ok(api.get(f"/v1/games/{game['id']}/record"))["events"]

    assert game["status"] == "finished"
    assert 409 not in match.statuses  # until the rewind
    assert match.suffered == list(DISASTERS.values())
    assert sum(player.lives for player in match.players) == 2 + match.suffered.count("kill")
    rolls = len([event for event in log if "die" in event])
    for player, polls in zip(match.players, [False, True], strict=True):
        game_id, color, checked_rolls = player.process.communicate()[0].split()
        assert (game_id, int(checked_rolls)) == (game["id"], rolls)
        events, forgotten = player.seen()
        assert events == log
        assert forgotten > 0
        calls = player.network.calls
        assert {call.fault for call in calls} - {None} == {*FAULTS, *["drop"] * (not polls)}
        assert len({call.key for call in calls if call.action == "players"}) == 1
        check_actions(calls, [event for event in log if event.get("color") == color], match.keys)
        assert [file.name[:10] for file in (player.folder / "storage").glob("ludo.*")] == [
            "ludo.guest"
        ]


def check_actions(calls, own_events, all_keys):
    """A second try under a new key would be refused, since it names the version that it saw."""
    numbers = {disaster: number for number, disaster in DISASTERS.items()}
    actions = [call for call in calls if call.action in ("roll", "move")]
    refused = {call.key for call in actions if call.status == 409}
    assert len(refused) <= 1  # chosen on a board that the rewind had undone
    undone = all_keys[numbers["save"] - 1 : numbers["rewind"] - 1]
    made = {call.key for call in actions if call.status == 200} - {*undone}
    assert len(made) == len([each for each in own_events if each["type"] in ("rolled", "moved")])
