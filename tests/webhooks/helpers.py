from copy import copy

from ludo.store.keys import SHARDS
from ludo.webhooks import schedule, usecases
from ludo.webhooks.storage import DeliveryStore
from tests.support.client import new_app, ok
from tests.support.receiver import in_order
from tests.support.waiting import wait_until


class Customer:
    """An app, with what it does in these tests."""

    def __init__(self, api, redis_url):
        self.api = api
        self.id, self.key = new_app(redis_url)

    def subscribe(self, url, **body):
        return ok(self.api.post("/v1/webhooks", {"url": url, **body}, self.key), 201)

    def get(self, path="", **query):
        return ok(self.api.get(f"/v1/webhooks{path}", self.key, **query))

    def delete(self, webhook):
        return self.api.request("DELETE", f"/v1/webhooks/{webhook['id']}", self.key)

    def attempts(self, webhook, count=1):
        """Waits for so many."""

        def enough():
            items = self.get(f"/{webhook['id']}/deliveries", limit=200)["items"]
            return len(items) >= count and items

        return wait_until(enough, 30, f"{count} attempts")

    def play(self, steps=0, **body):
        table = self.api.create(self.key, seats=2, test={"seed": "hooks"}, **body)
        for _ in range(steps):
            table.step()
        return table

    def feed(self):
        page = ok(self.api.get("/v1/events", self.key, limit=200))
        assert not page["has_more"]
        return in_order(page["items"])

    def leave(self, services):
        """So that no retry reaches a port that a later test has taken."""
        usecases.disable(services, self.id, lambda _: True)


def jobs(services, webhook):
    """When each of its jobs is due, by name."""
    reads = [
        ("ZRANGE", services.queues.deliveries.key(s), 0, -1, "WITHSCORES") for s in range(SHARDS)
    ]
    flat = [part for reply in services.database.call_many(reads) for part in reply]
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return [(name.decode(), float(due)) for name, due in pairs if webhook["id"] in name.decode()]


def retries(services, webhook):
    return [name for name, _ in jobs(services, webhook) if len(name.split()) > 2]


def wait_for_backoff(services, webhook):
    """Until a probe has failed."""

    def failures():
        return DeliveryStore(services).pause_and_failures(webhook["id"])[1]

    wait_until(lambda: failures() > schedule.FAILURES_BEFORE_BACKOFF, 30, "a probe")


def age_events(monkeypatch, services, milliseconds):
    """Events look older by so much, while the queue keeps the real time."""
    database, now = copy(services.database), services.database.now
    database.now = lambda: now() + milliseconds
    monkeypatch.setattr(services, "database", database)


def hurry(services, webhook):
    """Makes all its jobs due. None may be running, or a second worker would take it."""
    for name, _ in jobs(services, webhook):
        for shard in range(SHARDS):
            services.database.call("ZADD", services.queues.deliveries.key(shard), "XX", 0, name)
    for shard in range(SHARDS):
        services.queues.deliveries.hint(shard, 0)


def wait_until_put_off(services, webhook):
    """Until no job is due or leased."""

    def are_put_off():
        later = services.database.now() + 20_000
        return all(due > later for _, due in jobs(services, webhook))

    wait_until(are_put_off, 30, "the jobs to be put off")
