"""An app with a ranked queue, for the tests of results, ladders, bans and deletions."""

from tests.support.client import new_app, ok

RANKED = {"seat_count": 2, "ladder": "s1"}


class Parlour:
    def __init__(self, api, redis_url, **settings):
        self.api = api
        self.id, self.key = new_app(redis_url, guests=True)
        self.set(**{"queues": {"ranked": RANKED}} | settings)

    def set(self, **settings):
        return ok(self.api.patch("/v1/app", settings, self.key))

    def players(self, *names):
        return [self.api.sign_in(self.key, external_id=f"ext-{n}", name=n) for n in names]

    def match(self, *players, queue="ranked"):
        """The table, with each seat's token."""
        tables = [self.api.seek(player["token"], queue=queue) for player in players]
        for table in tables:
            tables[-1].tokens |= table.tokens
        return tables[-1]

    def beat(self, winner, loser):
        table = self.match(winner, loser)
        table.act("resign", loser["token"])
        self.api.wait(0.001)  # so that results have an order
        return table

    def ladder(self, name="s1", token=None, **params):
        return ok(self.api.get(f"/v1/ladders/{name}", token or self.key, **params))["items"]

    def results(self, player, token=None):
        return ok(
            self.api.get(f"/v1/players/{player['id']}/results", token or self.key, limit=200)
        )["items"]

    def stats(self, player):
        return ok(self.api.get(f"/v1/players/{player['id']}/stats", self.key))

    def ban(self, player, banned=True):
        return ok(self.api.patch(f"/v1/players/{player['id']}", {"banned": banned}, self.key))

    def feed(self, *types):
        items, page = [], {"has_more": True, "next_cursor": ""}
        while page["has_more"]:
            query = {"cursor": page["next_cursor"], "event_types": ",".join(types), "limit": 200}
            page = ok(self.api.get("/v1/events", self.key, **query))
            items += page["items"]
        return items
