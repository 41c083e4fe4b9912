"""What a page of a ladder costs with few players on it and with many."""

import random

from ludo.players.model import Player
from ludo.results.ratings import Rating
from ludo.results.storage import Ladder
from ludo.store import documents, keys
from ludo.store.commit import Commit
from tests.benchmarks.filling import FEW, MANY, filled_site
from tests.benchmarks.lists import compared

PLAYERS_A_COMMIT = 50


def measure(quick):
    few, many = (150, 300) if quick else (FEW, MANY)
    with filled_site(0) as small, filled_site(0) as large:
        middling = fill_ladder(small, few), fill_ladder(large, many)
        for name, query in (("the top", ""), ("around a middling player", "?around={}")):
            paths = [f"/v1/ladders/s1{query.format(player_id)}" for player_id in middling]
            yield from compared(name, (small, large), paths, (few, many), quick)


def fill_ladder(site, count):
    """Through the store's own commits. Returns the id of the player in the middle."""
    database, chance = site.services.database, random.Random(count)
    ladder = Ladder(database, site.app_id, "s1")
    for batch in range(count // PLAYERS_A_COMMIT):
        players, ratings = Commit(), Commit()
        for _ in range(PLAYERS_A_COMMIT):
            player_id = keys.id_from("player", bytes([batch % keys.SHARDS]) + chance.randbytes(15))
            player = Player(player_id, 1, site.app_id, "Asha", f"{chance.getrandbits(64):x}")
            documents.save(players, documents.player(player_id), None, player)
            ladder.stage(ratings, player_id, None, Rating(chance.gauss(25, 4), 3, 20), True)
        players.send(database)
        ratings.send(database)
    return ladder.page(count // 2, 1)[0]
