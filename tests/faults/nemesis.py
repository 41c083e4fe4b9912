"""The faults. One that should turn requests away lasts until it has done so."""

import random
import time
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

from redis.crc import key_slot

from ludo.games.storage import reading
from tests.faults.probe import COMMIT_COMMANDS
from tests.support.redis_groups import await_sync, is_primary, until

LAG_SECONDS = 3  # much more, and Sentinel would not promote the replica


class Nemesis:
    """`store` is a RedisServer, a ProxiedPair, a SentinelGroup or a Cluster."""

    def __init__(self, run, store, proxy=None):
        self._run, self._history, self._store, self._proxy = run, run.history, store, proxy
        self._chance = random.Random(run.seed)

    def unleash(self, faults, actions=0):
        """`faults` are names of methods. They come in a seeded order, each after a recovery.

        They are spread evenly over a run of `actions`.
        """
        for index, fault in enumerate(self._chance.sample(faults, len(faults))):
            self._run.play(max(20, actions * index // len(faults) - self._history.acknowledged))
            self._history.fault = fault
            getattr(self, fault)()
            self._run.await_service()
            self._history.faults[fault] += 1
            self._history.fault = "none"

    def kill_worker(self):
        _, *workers = self._chance.choice(self._run.services).processes()
        self._chance.choice(workers).kill()

    def restart_services(self):
        for index in range(len(self._run.services)):
            self._run.restart_service(index)

    def cut_reply(self):
        self._lose_reply("cut")

    def withhold_reply(self):
        self._lose_reply("silence")

    def pause_redis(self):
        self._turn_away(self._store.pause, self._store.resume)

    def restart_redis(self):
        self._turn_away(self._store.kill, self._store.start)

    def flush_scripts(self):
        for server in self._servers():
            server.client.script_flush()

    def fill_memory(self):
        def limit(share_of_used):
            for server in self._servers():
                used = server.client.info("memory")["used_memory"]
                server.client.config_set("maxmemory", int(used * share_of_used))

        self._turn_away(partial(limit, 0.5), partial(limit, 0))

    def refuse_command(self):
        name = self._chance.choice(list(COMMIT_COMMANDS))
        self._turn_away(partial(self._set_acl, f"-{name}"), partial(self._set_acl, f"+{name}"))

    def refuse_channels(self):
        """Play goes on."""
        self._set_acl("resetchannels")
        try:
            self._run.play(100)
        finally:
            self._set_acl("allchannels")

    def partition(self):
        """Of the services that are behind the proxy."""
        self._turn_away(self._proxy.partition, self._proxy.heal)

    def silence_primary(self):
        """To the services and its peers alike, until it is replaced. It wakes as a primary."""
        self._store.settle()
        index = self._chance.randrange(len(self._store.primaries()))
        old, (new,) = self._store.primaries()[index], self._store.replicas(index)
        old.pause()
        try:
            until(lambda: is_primary(new), "a promotion")
        finally:
            old.resume()
        until(lambda: not is_primary(old), "a demotion")
        await_sync(old, new)
        self._store.settle()

    def move_slot(self):
        """That of a game in play. Key by key, its thousands of receipts would take minutes."""
        self._store.settle()
        slot = key_slot(reading.ref(self._history.games[-1].id).key.encode())
        self._store.move_slot(slot, keys_a_step=100)

    def fail_over(self):
        self._store.fail_over(self._chance.randrange(len(self._store.primaries())))

    def fail_over_behind(self):
        """To a replica that has been cut off for a while."""
        self._store.settle()
        with ExitStack() as patches:
            for server in self._servers():
                late_kill = partial(self._lag_then, server, server.kill)
                patches.enter_context(patch.object(server, "kill", late_kill))
            self.fail_over()

    def _lag_then(self, primary, kill):
        history, others = self._history, [s for s in self._servers() if s is not primary]
        for server in others:  # a link that is up stays up, and a new one is refused
            server.client.config_set("masterauth", "wrong")
        primary.client.client_kill_filter(_type="replica")
        give_up, endings = time.monotonic() + LAG_SECONDS, history.endings + 3
        refusals = history.refusals[history.fault]
        self._run.until(
            lambda: (
                history.endings >= endings
                or history.refusals[history.fault] > refusals
                or time.monotonic() > give_up
            ),
            "the replica to lag",
        )
        kill()
        for server in others:
            server.client.config_set("masterauth", "")

    def _set_acl(self, rule):
        for server in self._servers():
            server.client.execute_command("ACL", "SETUSER", "default", rule)

    def _servers(self):
        return getattr(self._store, "servers", [self._store])

    def _lose_reply(self, how):
        lost = self._proxy.lost
        self._proxy.lose_next_commit_reply(how)
        self._run.until(lambda: self._proxy.lost > lost, "a reply to be lost")

    def _turn_away(self, harm, heal):
        refusals, fault = self._history.refusals, self._history.fault
        before = refusals[fault]
        harm()
        try:
            self._run.until(lambda: refusals[fault] > before, "a 503")
        finally:
            heal()
