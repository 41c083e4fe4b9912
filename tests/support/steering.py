"""A client of a real test service, with its app and its controls."""

from contextlib import contextmanager
from datetime import datetime
from uuid import uuid4

from ludo.testing import running_service
from tests.support.client import Api, ok


def seconds_of(timestamp):
    return datetime.fromisoformat(timestamp).timestamp()


class SteeredApi(Api):
    """Like the client libraries, it sends a fresh idempotency key with each POST."""

    def __init__(self, url, app_id, key):
        super().__init__(url)
        self.app_id, self.key = app_id, key

    def post(self, path, body=None, token=None, key=None, **options):
        return super().post(path, body, token, key or str(uuid4()), **options)

    def advance(self, seconds, key=None):
        """The service's time afterwards, in seconds."""
        reply = self.post("/v1/test/clock", {"advance_seconds": seconds}, self.key, key)
        return seconds_of(ok(reply)["now"])

    def add_faults(self, operation, *faults, key=None):
        """The raw response."""
        body = {"operation": operation, "faults": faults}
        return self.post("/v1/test/faults", body, self.key, key)

    def guest(self, name=None):
        return self.sign_in(app_id=self.app_id, name=name)

    def put_queue(self, name, **queue):
        ok(self.put(f"/v1/app/queues/{name}", {"seat_count": 2} | queue, self.key))

    def seat(self, queue, *players):
        """The table at which they meet, with each seat's token."""
        tables = [self.seek(player["token"], queue=queue) for player in players]
        for table in tables:
            tables[-1].tokens |= table.tokens
        return tables[-1]

    def ladder(self, name):
        return ok(self.get(f"/v1/ladders/{name}", self.key))["items"]

    @contextmanager
    def webhook(self, receiver, *event_types):
        body = {"url": receiver.url, "event_types": event_types or None}
        webhook = ok(self.post("/v1/webhooks", body, self.key), 201)
        try:
            yield webhook
        finally:
            self.delete(f"/v1/webhooks/{webhook['id']}", self.key)

    def attempts(self, webhook):
        """Oldest first."""
        path = f"/v1/webhooks/{webhook['id']}/deliveries"
        return ok(self.get(path, self.key, limit=200))["items"][::-1]


@contextmanager
def steered(**settings):
    with running_service(**settings) as service:
        api = SteeredApi(service.url, service.app_id, service.app_key)
        if settings.get("workers"):
            api.http.headers["Connection"] = "close"  # so that requests go to either
        yield api
        assert "Traceback" not in service.output()
