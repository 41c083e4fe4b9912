"""Clients at play through several services, and the gathering of their history."""

import random
import time
from contextlib import ExitStack, closing

from ludo.game.fold import replay
from ludo.game.game import LONGEST_LOG
from ludo.games.storage import reading
from ludo.settings import Settings
from ludo.store.services import Services
from tests.faults import checker
from tests.faults.caller import GIVE_UP_SECONDS, Caller
from tests.faults.clients import LADDER, Listener, Newcomers, Player
from tests.faults.history import History
from tests.faults.seekers import Seekers
from tests.support.client import new_app
from tests.support.receiver import Receiver
from tests.support.redis_server import free_port
from tests.support.service import LUDO, Service
from tests.support.waiting import wait_until

SETTLE_SECONDS = 60
HOOKED_PLAYERS = 2  # theirs is the app with a webhook


class Run:
    """Starts a service for each of `redis_urls`. The first URL is also used to look inside."""

    def __init__(
        self,
        redis_urls,
        seed,
        players=5,
        listened=0.3,
        replicas="",
        command=LUDO,
        new_key=None,
        **history,
    ):
        self.seed, self.history = seed, History(**history)
        self.ports = [free_port() for _ in redis_urls]
        self.services, self.players, self.listeners = [], [], []
        self._urls, self._player_count, self._listened = redis_urls, players, listened
        self.command, self._chance = command, random.Random(seed)
        self._new_key = new_key or (lambda _: new_app(redis_urls[0])[1])
        self._env = {
            "LUDO_LOG_LEVEL": "warning",
            "LUDO_REDIS_TIMEOUT_SECONDS": "1",
            "LUDO_WAIT_FOR_REPLICAS": replicas,
            "LUDO_WEBHOOK_ALLOW": "127.0.0.0/8",
        }

    def __enter__(self):
        with ExitStack() as self._running:
            self._receiver = self._running.enter_context(Receiver(self._receive))
            self._running.callback(self._kill_services)
            self._running.callback(self._stop, self.players, self.listeners)
            for index in range(len(self.ports)):
                self.services.append(self._start_service(index))
            self._caller = Caller(self.ports, self.history, random.Random(self.seed))
            self._running.callback(self._caller.close)
            self._start_players()
            self._running = self._running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def restart_service(self, index):
        self.services[index].stop()
        stopped, self.services[index] = self.services[index], self._start_service(index)
        stopped.__exit__()

    def add_newcomers(self):
        self.players.append(Newcomers(self, self._app_keys[0]))
        self.players[-1].start()
        self.await_service()

    def add_seekers(self):
        self.players.append(Seekers(self, self._app_keys[0]))
        self.players[-1].start()
        self.await_service()
        return self

    def maybe_listen(self, played):
        if not self.listeners or self._chance.random() < self._listened:
            self.listeners.append(listener := Listener(self, played))
            listener.start()

    def until(self, condition, what):
        def holds():
            assert all(player.is_alive() for player in self.players), self.history.complaints
            return condition()

        wait_until(holds, GIVE_UP_SECONDS, f"{what} (fault: {self.history.fault})")

    def await_service(self, ports=None):
        """Until every player has had a fresh answer from every service, or from these."""
        counts = [(p.caller.answers, port) for p in self.players for port in ports or self.ports]
        goals = [(answers, port, answers[port] + 2) for answers, port in counts]
        self.until(lambda: all(a[port] >= goal for a, port, goal in goals), "all to be served")

    def play(self, actions):
        goal = self.history.acknowledged + actions
        self.until(lambda: self.history.acknowledged >= goal, f"{actions} actions")

    def has_rated_a_game(self):
        """With its results, which come after the ratings."""
        self._look_at_careers()
        return any(results for _, results, _ in self.history.careers.values())

    def finish(self, patience=SETTLE_SECONDS):
        """Stops play, and gives clocks, listeners and webhooks time to catch up."""
        history = self.history
        self._stop(self.players)
        for player in self.players:
            player.join()
        give_up, unsettled = time.monotonic() + patience, history.games
        with closing(
            Services(Settings(redis_url=self._urls[0], redis_timeout_seconds=30))
        ) as services:
            while True:
                for played in unsettled:
                    self._look(played, services)
                unsettled = [played for played in unsettled if not self._is_settled(played)]
                self._look_at_careers()
                for sign_in in history.sign_ins:
                    sign_in.shown = self._caller.ask("/v1/players/me", sign_in.token)[1]
                pending = (
                    unsettled or any(checker.ratings(history)) or any(checker.sign_ins(history))
                )
                if not pending or time.monotonic() > give_up:
                    break
                time.sleep(0.3)
        history.listed = {
            game["id"] for key in self._app_keys for game in self._items("/v1/games", key)
        }
        self._stop(self.listeners)
        return history

    def read_feed(self):
        self.history.feed = {}
        for key in self._app_keys:
            for item in self._items("/v1/events", key):
                self.history.feed.setdefault(item["game_id"], []).append(item)

    def _start_service(self, index):
        arguments = ("--redis-url", self._urls[index], "--port", str(self.ports[index]))
        service = Service(*arguments, env=self._env)
        service.command = self.command
        return service.__enter__()

    def _kill_services(self):
        for service in self.services:
            service.__exit__()

    def _start_players(self):
        plain, hooked = self._app_keys = [self._new_key(name) for name in ("plain", "hooked")]
        status, reply = self._caller.ask("/v1/webhooks", hooked, "k", {"url": self._receiver.url})
        assert status == 201, reply
        for number in range(self._player_count):
            is_hooked = number < HOOKED_PLAYERS
            self.players.append(Player(self, number, hooked if is_hooked else plain, is_hooked))
            self.players[-1].start()
        self.await_service()

    def _receive(self, delivery):
        item = delivery.item
        self.history.webhooks.setdefault((item["game_id"], item["seq"]), []).append(item)
        self._receiver.seen.clear()  # or it would search all of them at every delivery
        return 204

    def _look(self, played, services):
        """Reading never settles an overdue turn, so this does not do a timer's work for it."""
        status, page = self._caller.ask(f"/v1/games/{played.id}/events?limit=5000")
        if status == 200:
            played.game, played.log = page["game"], page["events"]
            hosted, _, events, _ = reading.read(services.database, played.id, limit=LONGEST_LOG)
            played.stored, played.replayed = hosted.game, replay(events)

    def _look_at_careers(self):
        def get(path):
            return self._caller.ask(f"/v1/{path}", self._app_keys[0])[1]

        for row in self._items(f"/v1/ladders/{LADDER}", self._app_keys[0]):
            player = f"players/{row['player_id']}"
            results = get(f"{player}/results?limit=200").get("items", [])
            self.history.careers[row["external_id"]] = row, results, get(f"{player}/stats")

    def _is_settled(self, played):
        checks = (checker.deadlines, checker.listeners, checker.webhooks)
        return not played.game or not any(any(check(played, self.history)) for check in checks)

    def _items(self, path, app_key):
        query = ""
        while query is not None:
            _, page = self._caller.ask(f"{path}?limit=200{query}", app_key)
            yield from page["items"]
            has_more = page.get("has_more", "next_cursor" in page)  # a feed always has a cursor
            query = f"&cursor={page['next_cursor']}" if has_more else None

    @staticmethod
    def _stop(*groups):
        for client in (client for group in groups for client in group):
            client.stopping.set()
