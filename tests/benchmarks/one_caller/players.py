"""Dear requests about players and ladders."""

from functools import cache
from uuid import uuid4

from tests.benchmarks.one_caller.client import Request, get, post
from tests.benchmarks.one_caller.games import NAME, WIDE

FULL_PAGE, GAMES_IN_PLAY = 200, 25


def _seated(site, players, **body):
    seats = [{"player_id": player["player"]["id"], "name": NAME} for player in players]
    return site.set_up(post("/v1/games", {"seats": seats} | body, site.key))["game"]["id"]


@cache
def _veteran(site):
    """A guest with a full list of results, against a full page of a ladder."""
    veteran = site.new_guest()
    for _ in range(2 if site.quick else FULL_PAGE):
        game_id = _seated(site, [veteran, site.new_guest()], ladder="s1")
        site.set_up(post(f"/v1/games/{game_id}/resign", {"color": "red"}, site.key))
    return veteran


def _busy_guest(site):
    guest = site.new_guest()
    for _ in range(1 if site.quick else GAMES_IN_PLAY):
        site.set_up(post("/v1/games", {"seats": [{}, {}]}, guest["player_token"]))
    return guest


def read_as_a_veteran(path):
    def prepare(site):
        veteran = _veteran(site)
        return get(path.format(me=veteran["player"]["id"]), veteran["player_token"])

    return prepare


def edit_profile(site):
    profile = {uuid4().hex: WIDE * 255 for _ in range(10)}
    return post("/v1/players/me", {"profile": profile}, site.guest)._replace(method="PATCH")


def ban(site):
    path = f"/v1/players/{_busy_guest(site)['player']['id']}"
    return post(path, {"banned": True}, site.key)._replace(method="PATCH")


def sign_out(site):
    return post("/v1/players/me/sign-out", {}, site.new_guest()["player_token"])


def delete(site):
    return Request("DELETE", "/v1/players/me", site.new_guest()["player_token"])


def delete_ladder(site):
    return Request("DELETE", "/v1/ladders/empty", site.key)
