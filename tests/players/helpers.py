"""Stopping a request between two of its commits, and searching all that Redis holds."""

from contextlib import suppress
from itertools import count

from ludo.store.commit import Commit
from tests.support.parlour import Parlour

READ = {
    b"string": lambda client, key: [client.get(key)],
    b"hash": lambda client, key: [*client.hkeys(key), *client.hvals(key)],
    b"list": lambda client, key: client.lrange(key, 0, -1),
    b"zset": lambda client, key: client.zrange(key, 0, -1),
    b"stream": lambda client, key: [v for _, fields in client.xrange(key) for v in fields.values()],
}


def keys_that_hold(client, *texts):
    """Less the feed, which ages out."""

    def holds(key):
        stored = b" ".join([key, *READ[client.type(key)](client, key)])
        return any(text.encode() in stored for text in texts)

    feed = {*client.keys("*:items:*"), *client.keys("*:feed-header:*")}
    return sorted(filter(holds, {*client.keys()} - feed))


class Killed(BaseException):
    """No handler catches it."""


class Gaps:
    """Repeats a scenario on an empty Redis, stopping its request one commit later each time."""

    def __init__(self, api, intercept):
        self._api, self._send = api, Commit.send
        self._commits_left = self._intruder = None
        intercept(Commit, "send", self._send_or_stop)

    def __iter__(self):
        for self._gap in count():
            self._api.reset()
            self._was_reached = False
            yield Parlour(self._api, self._api.redis.url)
            if not self._was_reached:
                assert self._gap > 2, "The request made too few commits to have gaps."
                return

    def run(self, request, meanwhile=lambda: None, kills=False):
        """Sends the request and runs its jobs. Returns its reply, unless it was killed.

        In the last round, `meanwhile` comes after all the commits.
        """

        def intrude():
            self._was_reached = True
            meanwhile()
            if kills:
                raise Killed

        self._commits_left, self._intruder, reply = self._gap, intrude, None
        with suppress(Killed):
            reply = request()
            self._api.wait(0)
        self._commits_left = None
        if not self._was_reached:
            meanwhile()
        return reply

    def _send_or_stop(self, commit, database):
        if self._commits_left == 0:
            self._commits_left = None
            self._intruder()
        elif self._commits_left:
            self._commits_left -= 1
        return self._send(commit, database)
