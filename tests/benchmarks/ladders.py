"""What a page of a ladder costs with few players on it and with many."""

from tests.benchmarks.connection import post
from tests.benchmarks.driver import for_each
from tests.benchmarks.filling import FEW, MANY, filled_site
from tests.benchmarks.lists import compared
from tests.support.client import Api, ok
from tests.support.waiting import wait_until

RATED = {"ladder": "s1", "clock": {"seconds": 60, "no_show": "play_on"}}


def measure(quick):
    few, many = (100, 120) if quick else (FEW, MANY)
    with filled_site(0) as small, filled_site(0) as large:
        middling = _fill_ladder(small, few), _fill_ladder(large, many)
        for name, query in (("the top", ""), ("around a middling player", "?around={}")):
            paths = [f"/v1/ladders/s1{query.format(player_id)}" for player_id in middling]
            yield from compared(name, (small, large), paths, (few, many), quick)


def _fill_ladder(site, count):
    """Each player has one rated game. Returns the id of the player in the middle."""
    api = Api(site.service.url)

    async def play(send, number):
        seats = [{"name": "Asha", "external_id": f"{number:09}{seat:09}"} for seat in range(2)]
        created = await send(post("/v1/games", RATED | {"seats": seats}, site.key))
        path = f"/v1/games/{created['game']['id']}/resign"
        await send(post(path, {}, created["seat_tokens"]["red"]))

    def whole_ladder():
        rows, page = [], {"next_cursor": None}
        while "next_cursor" in page:
            query = f"&cursor={page['next_cursor']}" if rows else ""
            page = ok(api.get(f"/v1/ladders/s1?limit=200{query}", site.key))
            rows += page["items"]
        return len(rows) == count and rows

    for_each(site.service.url, play, range(count // 2))
    return wait_until(whole_ladder, 600, "the ratings")[count // 2]["player_id"]
