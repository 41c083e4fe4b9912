"""The largest and dearest games that a caller can set up."""

from functools import cache
from uuid import uuid4

from tests.benchmarks.one_caller.client import post

WIDE = "\N{GAME DIE}"  # four bytes in UTF-8
NAME = WIDE * 64
PERSON, OPEN = {"name": NAME}, {"kind": "open"}
HARD = {"kind": "bot", "level": "hard", "name": NAME}
# Many captures and few ways home.
LONG_RULES = {
    "play_for_places": True,
    "overshoot": "bounce",
    "safe_squares": False,
    "own_pieces_share": False,
    "entry_rolls": [1, 2, 3, 4, 5, 6],
}
# Every piece can move, so a bot has the most to weigh.
SPREAD = {color: [2, 5, 9, 11] for color in ("red", "green", "yellow", "blue")}
NEARLY_OVER = {color: [55, 56, 56, 56] for color in SPREAD}
LARGEST_PAGE = 200


def largest_metadata():
    """No two are alike, so that the service cannot store one for many games."""
    return {f"{uuid4().hex[:8]}{WIDE * 56}": WIDE * 500 for _ in range(20)}


def creation(site, seats, token=None, **fields):
    body = {"seats": seats, "metadata": largest_metadata(), **fields}
    return post("/v1/games", body, token or site.guest)


def played_out(site, **test):
    """The fields of a game that lasts as long as can be. The seed makes runs comparable."""
    position = {"position": NEARLY_OVER} if site.quick else {}
    rules = {} if site.quick else LONG_RULES
    return {"rules": rules, "test": {"seed": "benchmark", **position, **test}}


class Game:
    def __init__(self, site, request):
        created = site.set_up(request)
        self.path = f"/v1/games/{created['game']['id']}"
        self.version = created["game"]["version"]
        self.host = created["host_token"]
        self.seats = created["seat_tokens"]
        self.join_code = created.get("join_code")


def new_game(site, seats, **fields):
    return Game(site, creation(site, seats, **fields))


def importing(site, **how):
    return post("/v1/games/import", {"record": site.long_record}, site.guest, **how)


@cache
def longest_game(site):
    return Game(site, importing(site))


@cache
def host_of_a_full_page(site):
    """A guest's token. Its games also fill the app's lobby, list and feed."""
    token = site.new_guest()["player_token"]
    clock = {"seconds": 86_400}
    for _ in range(2 if site.quick else LARGEST_PAGE):
        site.set_up(creation(site, [PERSON] * 3 + [OPEN], token, listed=True, clock=clock))
    return token
