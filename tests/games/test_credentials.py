"""Every route of the spec against every kind of credential."""

from ipaddress import ip_network
from typing import NamedTuple

import pytest

from ludo.app import create_app
from ludo.settings import Settings
from tests.support.client import ALL_RIGHTS, Api, new_app, ok
from tests.support.contract import SPEC
from tests.support.records import OPEN
from tests.support.redis_server import free_port

# Red's seat and player are the game's own; yellow's are at the same table. A neighbour is a
# player of the same app who is not, a loner is of no app, and the foreign are of another app.
TOKENS = {"seat", "yellow_seat", "host", "foreign_seat", "foreign_host"}
PLAYERS = {"player", "yellow_player", "host_player", "neighbour", "loner", "foreign_player"}
KEYS = {"app", "foreign_app"}
FALSE = {"false_token", "false_key", "false_player"}
EVERYONE = {"nobody", *TOKENS, *PLAYERS, *KEYS, *FALSE}

ACCOUNTS = PLAYERS | KEYS
KNOWN_TO_GAME = {"seat", "yellow_seat", "host", *ACCOUNTS}
RED, HOSTS = {"seat", "player", "app"}, {"host", "host_player", "app"}
OF_THE_APP = KNOWN_TO_GAME - {"loner", "foreign_player", "foreign_app"}
# Only a sample is ever sent to it.
WEBHOOK = {"url": f"http://127.0.0.1:{free_port()}/", "event_types": ["game_expired"]}


class Rule(NamedTuple):
    """Whoever is not named gets 401."""

    allowed: set
    forbidden: set = frozenset()
    body: object = None  # or a function of the table
    scene: str = "active"
    not_found: set = frozenset()


def in_game(allowed, body=None, scene="active"):
    return Rule(allowed, KNOWN_TO_GAME - allowed, body, scene)


PUBLIC, UNTIED = Rule(EVERYONE), Rule({"nobody", *ACCOUNTS})
ANY_APP, OWN_APP = Rule(KEYS, PLAYERS), Rule({"app"}, PLAYERS, not_found={"foreign_app"})
OWNER = Rule({"app", "neighbour"}, PLAYERS - {"neighbour"}, not_found={"foreign_app"})
AS_RED = {"color": "red"}
RULES = {
    "createGame": UNTIED,
    "importGame": UNTIED._replace(body=lambda table: {"record": table.record()}),
    "findTable": UNTIED._replace(body=lambda table: {"seat_count": 2, "pool": table.id}),
    "listLobby": UNTIED._replace(scene="waiting"),
    "analyse": UNTIED._replace(
        body=lambda table: {"position": table.position, "color": "red", "die": 6}
    ),
    "listGames": Rule(ACCOUNTS),
    "getGame": Rule({"nobody", *KNOWN_TO_GAME}),
    "deleteGame": in_game(HOSTS),
    "abortGame": in_game(HOSTS),
    "startGame": in_game(HOSTS, {"open_seats": "bots"}, "waiting"),
    "joinGame": in_game(
        {"nobody", *OF_THE_APP}, lambda table: {"join_code": table.created["join_code"]}, "waiting"
    ),
    "lookUpJoinCode": PUBLIC._replace(scene="waiting"),
    "joinGameById": in_game(RED, AS_RED | {"name": "Asha"}, "invited"),
    "leaveGame": in_game(RED, AS_RED, "waiting"),
    "openSeat": in_game(HOSTS, scene="waiting"),
    "editGame": in_game(HOSTS, {"metadata": {"round": "2"}}),
    "sendEmote": in_game(RED, AS_RED | {"emote": "👍"}),
    "listEmotes": UNTIED,
    **dict.fromkeys(["getApp", "getAppStats"], ANY_APP),
    "exportPlayer": OWNER,
    "editApp": ANY_APP._replace(body={"emotes": ["👍"]}),
    "roll": in_game(RED, AS_RED),
    "move": in_game(RED, AS_RED | {"piece": 0}, "rolled"),
    "resign": in_game(RED, AS_RED),
    "resume": in_game(RED, AS_RED),
    "rematch": in_game(RED, AS_RED, "over"),
    "addTestDice": in_game(HOSTS, {"dice": [6]}, "test"),
    "addTestFaults": in_game(HOSTS, {"faults": ["slow"]}, "test"),
    "advanceTestClock": in_game(HOSTS, {"advance_seconds": 1}, "test"),
    **dict.fromkeys(["advanceServiceClock", "addServiceFaults"], Rule(set(), not_found=EVERYONE)),
    "replaceSeatToken": in_game({"app"}),
    "handSeatToBot": in_game({"app"}),
    "createPlayer": Rule({"nobody", *KEYS}, PLAYERS),
    "getMe": Rule(PLAYERS, KEYS),
    "listPlayers": Rule(ACCOUNTS),
    **dict.fromkeys(
        ["getPlayer", "listResults", "getStats", "signOutPlayer", "deletePlayer"], OWNER
    ),
    "editPlayer": OWNER._replace(body={"profile": {"flag": "in"}}),
    "getLadder": Rule(ACCOUNTS - {"loner"}, {"loner"}),
    "listLadders": Rule(ACCOUNTS - {"loner"}, {"loner"}),
    "deleteLadder": ANY_APP,
    "voidGame": Rule({"app"}, ACCOUNTS - {"app"}, scene="finished"),
    "listQueues": Rule(ACCOUNTS - {"loner"}, {"loner"}),
    "putQueue": ANY_APP._replace(body={"seat_count": 2}),
    "deleteQueue": OWN_APP,
    "createBlock": OWNER._replace(body=lambda table: {"player_id": table.red_player_id}),
    **dict.fromkeys(["listBlocks", "deleteBlock"], OWNER),
    "linkPlayer": OWN_APP._replace(body={"external_id": "linked"}),
    "readFeed": ANY_APP,
    "createWebhook": ANY_APP._replace(body=WEBHOOK),
    "listWebhooks": ANY_APP,
    **dict.fromkeys(["getWebhook", "deleteWebhook", "listDeliveries", "testWebhook"], OWN_APP),
    **dict.fromkeys(["listEvents", "streamGame", "getRecord", "getRulesets", "getBoard"], PUBLIC),
    **dict.fromkeys(["getBoardSvg", "getBoardPng"], PUBLIC),
    **dict.fromkeys(["getReview", "getReviewSvg", "getReviewPng"], PUBLIC._replace(scene="over")),
    **dict.fromkeys(["checkHealth", "checkReady", "getMetrics", "getSpec", "getGoSpec"], PUBLIC),
}
# Who loses what RULES allows them, in an app whose players may do nothing that can be forbidden.
BY_POLICY = {
    **dict.fromkeys(["createGame", "importGame", "findTable"], PLAYERS),
    **dict.fromkeys(["abortGame", "deleteGame", "editGame"], HOSTS - {"app"}),
    **dict.fromkeys(["addTestDice", "addTestFaults", "advanceTestClock"], HOSTS - {"app"}),
    "joinGameById": {"player", "seat"},  # for the name in its body
    "editPlayer": {"neighbour"},
}
USED_UP = ("/v1/games/", "/v1/webhooks/", "/v1/players/", "/v1/app/queues/")  # by a change
ROUTES = {
    operation["operationId"]: (method.upper(), path)
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}


class World:
    def __init__(self, api, redis_url):
        self.api = api
        key, foreign_key = (new_app(redis_url, every_right=True)[1] for _ in range(2))
        foreign_table, self.guest = api.create(foreign_key), api.sign_in(key)
        self.credentials = {
            "nobody": None,
            "app": key,
            "foreign_app": foreign_key,
            "player": api.sign_in(key, external_id="81")["token"],
            "foreign_player": api.sign_in(foreign_key, external_id="81")["token"],
            "yellow_player": api.sign_in(key)["token"],
            "host_player": api.sign_in(key)["token"],
            "neighbour": self.guest["token"],
            "loner": api.sign_in()["token"],
            "foreign_seat": foreign_table.tokens["red"],
            "foreign_host": foreign_table.host,
            "false_token": "seat_guess",
            "false_key": key + "0",
            "false_player": self.guest["token"] + "a",
        }

    def table(self, scene):
        body = {"seats": [OPEN] * (3 if scene == "waiting" else 2)}
        if scene == "test":
            body["test"] = {"manual_clock": True}
        if scene == "rolled":
            body["rules"] = {"entry_rolls": [1, 2, 3, 4, 5, 6]}
        table = self.api.create(self.credentials["host_player"], **body)
        seats = [table.join(token=self.credentials[who]) for who in ("player", "yellow_player")]
        self.credentials["seat"], self.credentials["yellow_seat"] = (s["seat_token"] for s in seats)
        self.credentials["host"] = table.host
        table.red_player_id = table.fetch(self.credentials["app"])["seats"][0]["player_id"]
        if scene == "rolled":
            table.roll()
        if scene == "finished":
            table.act("resign")
        if scene in ("over", "invited"):
            table.act("abort", table.host)
        if scene == "invited":
            table = table.rematch(table.tokens["yellow"])
        return table

    def url(self, path, table):
        names = {"game_id": table.id, "color": "red", "arm_length": 6, "ladder": "s1"}
        names["code"] = table.created.get("join_code")
        if "{webhook_id}" in path:
            created = self.api.post("/v1/webhooks", WEBHOOK, self.credentials["app"])
            names["webhook_id"] = ok(created, 201)["id"]
        if "{player_id}" in path:  # a new one, since the last may have been deleted
            self.guest = self.api.sign_in(self.credentials["app"])
            self.credentials["neighbour"] = self.guest["token"]
        if "{block_id}" in path:
            blocks, body = "/v1/players/me/blocks", RULES["createBlock"].body(table)
            names["block_id"] = ok(self.api.post(blocks, body, self.guest["token"]), 201)["id"]
        if "{name}" in path:
            names["name"] = table.id
            ok(self.api.put(path.format(**names), {"seat_count": 2}, self.credentials["app"]))
        path += "?external_id=81" if path == "/v1/players" else ""
        return path.format(player_id=self.guest["id"], **names)

    def outcome(self, method, url, who, body):
        token = self.credentials[who]
        if url.endswith("/stream"):  # it has no end to wait for
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            with self.api.http.stream(method, url, headers=headers) as response:
                return "allowed" if response.is_success else response.status_code
        response = self.api.request(method, url, token, json=body)
        if response.is_success:
            return "allowed"
        return response.json().get("reason") or response.json()["code"]


@pytest.fixture(scope="module")
def api_with_webhooks(redis_server):
    settings = {"webhook_allow": (ip_network("127.0.0.0/8"),), "max_webhooks": 50}
    app = create_app(Settings(redis_url=redis_server.url, rate_limits=False, **settings))
    yield Api(app)
    app.extensions["ludo"].close()


@pytest.fixture
def world(api_with_webhooks, redis_server):
    return World(api_with_webhooks, redis_server.url)


def test_there_is_no_rule_for_a_route_that_is_gone():
    assert RULES.keys() <= ROUTES.keys()


def expected_by(rule):
    expected = dict.fromkeys(EVERYONE, "unauthorized")
    for outcome in ("allowed", "forbidden", "not_found"):
        expected |= dict.fromkeys(getattr(rule, outcome), outcome)
    return expected


def set_scene(world, name):
    """The table, and a function that makes the request as someone."""
    rule, (method, path) = RULES[name], ROUTES[name]
    table = world.table(rule.scene)
    url, body = world.url(path, table), rule.body(table) if callable(rule.body) else rule.body
    return table, lambda who: world.outcome(method, url, who, body)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_admits_just_those_it_should(world, name):
    assert name in RULES, "Say in RULES who may use this route."
    method, path = ROUTES[name]
    found, table = {}, None
    for who in sorted(EVERYONE):
        if table is None:
            table, ask = set_scene(world, name)
            before = world.api.get(table.path).headers["ETag"]
        found[who] = ask(who)
        if found[who] != "allowed":
            assert world.api.get(table.path).headers["ETag"] == before, who
        elif method != "GET" and path.startswith(USED_UP):
            table = None
    assert found == expected_by(RULES[name])


@pytest.mark.parametrize(
    "name", [name for name in ROUTES if RULES.get(name, PUBLIC).allowed not in (EVERYONE, set())]
)
def test_a_route_under_the_strictest_policy_and_then_for_the_banned(world, name):
    api, key, rule = world.api, world.credentials["app"], RULES[name]
    for who in sorted(rule.allowed & {"host", "host_player", "seat", "player", "neighbour", "app"}):
        _, ask = set_scene(world, name)
        ok(api.patch("/v1/app", {"players_may": []}, key))
        is_denied = who in BY_POLICY.get(name, ())
        assert ask(who) == ("policy" if is_denied else "allowed"), who
        ok(api.patch("/v1/app", {"players_may": ALL_RIGHTS}, key))
    _, ask = set_scene(world, name)
    for who in ("player", "host_player", "neighbour"):
        me = ok(api.get("/v1/players/me", world.credentials[who]))
        ok(api.patch(f"/v1/players/{me['id']}", {"banned": True}, key))
    assert {ask(who) for who in ("player", "host_player", "neighbour")} == {"banned"}
    if "host" in rule.allowed | rule.forbidden:
        # A ban has freed a waiting game's seat, and so its token is unknown there.
        is_freed = rule.scene in ("waiting", "invited")
        assert (ask("host"), ask("seat")) == ("banned", "unauthorized" if is_freed else "banned")
