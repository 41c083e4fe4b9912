"""Each function sets up what a dear request needs, and returns the request."""

from uuid import uuid4

from ludo.game.dice import MAX_PENDING
from ludo.games.transfer.schemas import MAX_IMPORT
from tests.benchmarks import import_bodies
from tests.benchmarks.one_caller import games
from tests.benchmarks.one_caller.client import Request, get, post
from tests.benchmarks.one_caller.games import HARD, NAME, OPEN, PERSON, SPREAD, WIDE, new_game

YEAR = 365 * 86_400
MOST_WEBHOOKS = 10


def repeated(prepare):
    """The same request under one idempotency key, after it has taken effect."""

    def prepare_a_repeat(site):
        request = prepare(site)._replace(key=str(uuid4()))
        site.set_up(request)
        return request

    return prepare_a_repeat


def reading_the_longest_game(suffix):
    def prepare(site):
        game = games.longest_game(site)
        last_event = game.version if "stream" in suffix else None
        return get(game.path + suffix.format(past=game.version - 1), last_event=last_event)

    return prepare


def create_for_people(site):
    return games.creation(site, [PERSON] * 4, clock={"seconds": 86_400})


def create_for_bots(site):
    return games.creation(site, [HARD] * 4, **games.played_out(site))


def ones(site):
    """No piece ever enters, so each die makes three events and the game never ends."""
    return [1] * (10 if site.quick else MAX_PENDING)


def create_for_stuck_bots(site):
    return games.creation(site, [HARD] * 4, test={"dice": ones(site)})


def read_as_host(site):
    game = new_game(site, [PERSON] * 4)
    return get(game.path, game.host)


def list_games(site):
    return get(f"/v1/games?limit={games.LARGEST_PAGE}", games.host_of_a_full_page(site))


def list_lobby(site):
    return get(f"/v1/lobby?limit={games.LARGEST_PAGE}", games.host_of_a_full_page(site))


def read_feed(site):
    games.host_of_a_full_page(site)
    return get(f"/v1/events?limit={games.LARGEST_PAGE}", site.key)


def delete(site):
    game = new_game(site, [PERSON] * 4)
    return Request("DELETE", game.path, game.host)


def delete_the_longest_game(site):
    game = games.Game(site, games.importing(site))
    return Request("DELETE", game.path, game.host)


def abort(site):
    game = new_game(site, [PERSON] * 4)
    return post(f"{game.path}/abort", {}, game.host)


def roll_before_bots(site):
    test = {"seed": "benchmark", "dice": [1], "position": SPREAD | {"red": [-1] * 4}}
    game = new_game(site, [PERSON, HARD, HARD, HARD], test=test)
    return post(f"{game.path}/roll", {"salt": NAME}, game.seats["red"])


def move_before_bots(site):
    test = {"seed": "benchmark", "dice": [1], "position": SPREAD}
    game = new_game(site, [PERSON, HARD, HARD, HARD], test=test)
    site.set_up(post(f"{game.path}/roll", {}, game.seats["red"]))
    return post(f"{game.path}/move", {"piece": 0}, game.seats["red"])


def resign_to_bots(site):
    game = new_game(site, [PERSON, HARD, HARD, HARD], **games.played_out(site))
    return post(f"{game.path}/resign", {}, game.seats["red"])


def resume(site):
    game = new_game(site, [PERSON] * 4)
    return post(f"{game.path}/resume", {}, game.seats["red"])


def join_again(site):
    game = new_game(site, [PERSON, OPEN, OPEN, OPEN])
    return post("/v1/games/join", {"join_code": game.join_code, "name": NAME}, site.guest)


def join_as_a_stranger(site):
    game = new_game(site, [PERSON, OPEN, OPEN, OPEN])
    return post("/v1/games/join", {"join_code": game.join_code, "name": NAME})


def join_a_listed_game(site):
    game = new_game(site, [PERSON, OPEN, OPEN, OPEN], listed=True)
    return post("/v1/games/join", {"join_code": game.join_code, "name": NAME})


def at_a_table(action, body=None, as_host=False):
    def prepare(site):
        game = new_game(site, [PERSON, OPEN, OPEN, OPEN])
        return post(
            f"{game.path}/{action}", body or {}, game.host if as_host else game.seats["red"]
        )

    return prepare


def join_by_id(site):
    game = new_game(site, [PERSON, OPEN, OPEN, OPEN])
    return post(f"{game.path}/join", {"name": NAME}, site.guest)


def look_up_code(site):
    return get(f"/v1/join-codes/{new_game(site, [PERSON, OPEN, OPEN, OPEN]).join_code}")


def edit_metadata(site):
    game = new_game(site, [PERSON] * 4)
    metadata = {uuid4().hex: WIDE * 500 for _ in range(20)}
    return post(game.path, {"metadata": metadata}, game.host)._replace(method="PATCH")


def edit_app(site):
    emotes = [f"{n:02}{WIDE * 62}" for n in range(64)]
    return post("/v1/app", {"emotes": emotes}, site.new_key())._replace(method="PATCH")


def create_rolling_by_itself(site):
    rules = {"pieces": 1}
    return games.creation(site, [PERSON] * 4, rules=rules, auto_roll=True, auto_move=True)


def find_table(site):
    body = {"seat_count": 4, "pool": uuid4().hex + WIDE * 223, "name": NAME, "party_size": 2}
    return post("/v1/matchmaking", body, site.guest)


def start_bots(site):
    game = new_game(site, [HARD, HARD, HARD, OPEN], **games.played_out(site))
    return post(f"{game.path}/start", {"open_seats": "bots"}, game.host)


def rematch(site):
    game = new_game(site, [PERSON, HARD, HARD, HARD])
    site.set_up(post(f"{game.path}/abort", {}, game.host))
    return post(f"{game.path}/rematch", {}, game.seats["red"])


def add_a_die(site):
    game = new_game(site, [PERSON] * 4, test={"dice": [1]})
    return post(f"{game.path}/test/dice", {"dice": [1]}, game.host)


def add_dice_for_bots(site):
    game = new_game(site, [HARD] * 4, test={"dice": [1]})
    return post(f"{game.path}/test/dice", {"dice": ones(site)}, game.host)


def add_faults(site):
    game = new_game(site, [PERSON] * 4, test={})
    return post(f"{game.path}/test/faults", {"faults": ["rate_limited"] * 1000}, game.host)


def advance_a_little(site):
    game = new_game(site, [PERSON] * 4, test={"manual_clock": True})
    return post(f"{game.path}/test/clock", {"advance_seconds": 1}, game.host)


def advance_by_nothing(site):
    game = new_game(site, [PERSON] * 4, test={"manual_clock": True})
    return post(f"{game.path}/test/clock", {"advance_seconds": 0}, game.host)


def advance_to_the_end(site):
    fields = games.played_out(site, manual_clock=True)
    game = new_game(site, [HARD] * 4, bot_delay_ms=1, **fields)
    return post(f"{game.path}/test/clock", {"advance_seconds": YEAR}, game.host)


def import_padded(site):
    request = games.importing(site)
    return request._replace(body=request.body.ljust(0 if site.quick else MAX_IMPORT))


def import_junk(site):
    body = dict(import_bodies.junk(site.quick))["empty objects"]
    return Request("POST", "/v1/games/import", site.guest, body, status=422)


def create_player(site):
    return post("/v1/players", {"app_id": site.app_id, "name": NAME})


def create_player_with_key(site):
    return post("/v1/players", {"name": NAME}, site.key)


def link_player(site):
    path = f"/v1/players/{site.new_guest()['player']['id']}/link"
    return post(path, {"external_id": uuid4().hex + WIDE * 223}, site.key)


def replace_seat_token(site):
    return post(f"{new_game(site, [PERSON] * 4).path}/seats/red/token", {}, site.key)


def hand_seat_to_bot(site):
    game = new_game(site, [PERSON, HARD, HARD, HARD], **games.played_out(site))
    return post(f"{game.path}/seats/red/bot", {}, site.key)


def analyse(site):
    return post("/v1/analysis", {"position": SPREAD, "color": "red", "die": 1}, site.guest)


def create_webhook(site, key=None):
    """Of an app with no games, so only samples are sent, to the service itself."""
    return post("/v1/webhooks", {"url": f"{site.url}/".ljust(2000, "x")}, key or site.new_key())


def list_webhooks(site):
    key = site.new_key()
    for _ in range(MOST_WEBHOOKS):
        site.set_up(create_webhook(site, key))
    return get("/v1/webhooks", key)


def of_a_webhook(method, suffix=""):
    def prepare(site):
        request = create_webhook(site)
        return Request(method, f"/v1/webhooks/{site.set_up(request)['id']}{suffix}", request.token)

    return prepare
