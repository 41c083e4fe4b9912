"""A client for tests. It checks every reply against the spec."""

from contextlib import closing
from uuid import uuid4

import httpx

from ludo.apps import usecases as apps
from ludo.apps.model import DEFAULT_RIGHTS, Right
from ludo.settings import Settings
from ludo.store.services import Services
from tests.support.contract import check_reply

ALL_RIGHTS = [str(right) for right in Right]


def new_app(redis_url, guests=False, every_right=False):
    """An app's public id and its key."""
    with closing(Services(Settings(redis_url=redis_url))) as services:
        rights = tuple(Right) if every_right else DEFAULT_RIGHTS
        app, key = apps.create(services, str(uuid4()), guests, rights)
    return app.id, key


class Api:
    def __init__(self, target):
        """`target` is a URL, or a WSGI app to call in this process."""
        if isinstance(target, str):
            self.http = httpx.Client(base_url=target, timeout=30, trust_env=False, verify=False)
        else:
            transport = httpx.WSGITransport(target)
            self.http = httpx.Client(base_url="http://ludo.test", transport=transport)

    def request(self, method, path, token=None, key=None, headers=(), **options):
        headers = dict(headers)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        response = self.http.request(method, path, headers=headers, **options)
        check_reply(response)
        return response

    def get(self, path, token=None, headers=(), **params):
        return self.request("GET", path, token, headers=headers, params=params or None)

    def post(self, path, body=None, token=None, key=None, **options):
        return self.request("POST", path, token, key, json=body, **options)

    def patch(self, path, body, token, key=None):
        return self.request("PATCH", path, token, key, json=body)

    def put(self, path, body, token):
        return self.request("PUT", path, token, json=body)

    def delete(self, path, token):
        return self.request("DELETE", path, token)

    def seek(self, token=None, **body):
        """The table that matchmaking gives, with that seat's token."""
        reply = ok(self.match(token, **body))
        return Table(self, reply | {"seat_tokens": {reply["color"]: reply["seat_token"]}})

    def create(self, token=None, **body):
        """`seats` may be a count, or a list of colours."""
        if isinstance(seats := body.get("seats"), int):
            body["seats"] = [{}] * seats
        elif seats:
            body["seats"] = [{"color": seat} if isinstance(seat, str) else seat for seat in seats]
        return Table(self, ok(self.post("/v1/games", body, token), 201))

    def join(self, join_code, token=None, key=None, **body):
        """The raw response."""
        return self.post("/v1/games/join", {"join_code": join_code, **body}, token, key)

    def match(self, token=None, key=None, **body):
        """The raw response."""
        usual = {} if "queue" in body else {"seat_count": 2}
        return self.post("/v1/matchmaking", usual | body, token, key)

    def sign_in(self, token=None, key=None, **body):
        """A player, with their `token`."""
        reply = ok(self.post("/v1/players", body, token, key), 201)
        return reply["player"] | {"token": reply["player_token"]}

    def ids(self, path, token=None, **params):
        """Of everything in a list, over all its pages."""
        page = ok(self.get(path, token, **params))
        ids = [item["id"] for item in page["items"]]
        if cursor := page.get("next_cursor"):
            ids += self.ids(path, token, **params | {"cursor": cursor})
        return ids

    def import_(self, record, token=None, **body):
        return Table(
            self, ok(self.post("/v1/games/import", {"record": record, **body}, token), 201)
        )


class Table:
    """One game, with its tokens. `game` is the latest seen in an action's reply."""

    def __init__(self, api, created):
        self.api = api
        self.created = created
        self.game = created["game"]
        self.id = self.game["id"]
        self.path = f"/v1/games/{self.id}"
        self.host = created.get("host_token")
        self.tokens = dict(created.get("seat_tokens", {}))

    def send(self, action, token=None, key=None, **body):
        """The raw response. With no token, it is sent by the seat that is to play."""
        token = token or self.tokens[self.game.get("turn", self.game["seats"][0])["color"]]
        response = self.api.post(f"{self.path}/{action}", body, token, key)
        if response.is_success and response.json()["game"]["id"] == self.id:
            self.game = response.json()["game"]
        return response

    def act(self, action, token=None, **options):
        """The events of an action that must succeed."""
        return ok(self.send(action, token, **options))["events"]

    def roll(self, token=None, **options):
        return self.act("roll", token, **options)

    def move(self, piece, token=None, **options):
        return self.act("move", token, piece=piece, **options)

    def join(self, **options):
        """Takes an open seat by the code given at creation, and keeps its token."""
        joined = ok(self.api.join(self.created["join_code"], **options))
        self.game, self.tokens[joined["color"]] = joined["game"], joined["seat_token"]
        return joined

    def advance(self, seconds):
        return self.act("test/clock", self.host, advance_seconds=seconds)

    def rematch(self, token, **options):
        """The new game, with this one's tokens."""
        reply = ok(self.send("rematch", token, **options))
        return Table(self.api, reply | {"host_token": self.host, "seat_tokens": self.tokens})

    def step(self, choose=min, **options):
        """Rolls or moves, whichever is due. `choose` picks among the legal pieces."""
        if self.game["turn"]["phase"] == "roll":
            return self.roll(**options)
        piece = choose(self.legal_pieces)
        move = self.game["turn"]["legal_moves"][self.legal_pieces.index(piece)]
        return self.move(piece, **{"die": move["die"]} if "die" in move else {}, **options)

    def play_out(self, choose=min):
        while self.game["status"] == "active":
            self.step(choose)
        return self.game

    def fetch(self, token=None, **params):
        return ok(self.api.get(self.path, token, **params))

    def events(self):
        log, has_more = [], True
        while has_more:
            page = ok(self.api.get(f"{self.path}/events", after=len(log), limit=5000))
            log, has_more = log + page["events"], page["has_more"]
        return log

    def record(self):
        return ok(self.api.get(f"{self.path}/record"))

    def seat(self, color):
        return next(seat for seat in self.game["seats"] if seat["color"] == color)

    @property
    def legal_pieces(self):
        return [move["piece"] for move in self.game["turn"]["legal_moves"]]

    @property
    def position(self):
        return {s["color"]: [p["progress"] for p in s["pieces"]] for s in self.game["seats"]}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, code):
    assert response.status_code >= 400, response.text
    assert response.json()["code"] == code, response.text
    return response.json()


def story(events):
    """Events in brief, such as "rolled red 3"."""
    return [" ".join(str(e[f]) for f in ("type", "color", "die") if f in e) for e in events]


def kinds(game):
    return [seat["kind"] for seat in game["seats"]]


def types(events):
    return [event["type"] for event in events]
