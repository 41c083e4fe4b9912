"""An app with a ranked queue, for the tests of results, ladders, bans and deletions."""

from itertools import count
from random import Random

from msgspec.structs import replace

from ludo.game.dice import SECRET_BYTES, derive_die
from ludo.players.storage import update
from ludo.results.ratings import Rating
from ludo.results.storage.ladders import Ladder
from ludo.store.chance import Chance
from ludo.store.commit import Commit
from tests.support.client import new_app, ok

RANKED = {"seat_count": 2, "ladder": "s1"}


def seed_matchmaking(monkeypatch, is_wanted=bool):
    """Gives the tables of a service in this process a fixed series of dice secrets."""
    series = filter(is_wanted, (Random(n).randbytes(SECRET_BYTES) for n in count()))
    unseeded = Chance.dice_secret

    def dice_secret(chance, commit, name):
        return next(series) if name.startswith("queue") else unseeded(chance, commit, name)

    monkeypatch.setattr(Chance, "dice_secret", dice_secret)


def red_begins(secret):
    first, *others = (derive_die(secret, number, None) for number in range(1, 5))
    return first > max(others)


def put_on_ladder(services, app_id, player, rating, games=10, name="s1"):
    """As if by so many games."""
    ladder = Ladder(services.database, app_id, name)
    ladder.rating(player["id"])
    after = Rating(25 + (rating - 1000) / 40, 5, games, reached_at=services.database.now())
    ladder.stage(commit := Commit(), player["id"], after, is_shown=True)
    assert commit.send(services.database)
    update(services, player["id"], lambda _, own: replace(own, ladders=(*{*own.ladders, name},)))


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

    def seat(self, *players, **body):
        """A game on the ladder that the key has seated."""
        seats = [{"player_id": player["id"]} for player in players]
        return self.api.create(self.key, **{"seats": seats, "ladder": "s1"} | body)

    def rate(self, player, rating, games=10, ladder="s1"):
        """The service must be a stopped one."""
        put_on_ladder(self.api.services, self.id, player, rating, games, ladder)
        self.api.skip(0.001)

    def rated(self, **ratings):
        """Established players, by name."""
        players = self.players(*ratings)
        for player, rating in zip(players, ratings.values(), strict=True):
            self.rate(player, rating)
        return players

    def ratings(self, *players, ladder="s1"):
        rows = self.ladder(ladder, player_ids=",".join(player["id"] for player in players))
        by_id = {row["player_id"]: row["rating"] for row in rows}
        return [by_id.get(player["id"]) for player in players]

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


def mover(parlour, player, queue="ranked", **body):
    """The table of a search that may move, whether it begins or is asked again."""
    parlour.api.skip(0.001)
    return parlour.api.seek(player["token"], queue=queue, may_move=True, **body)
