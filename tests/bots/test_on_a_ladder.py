import random
from itertools import combinations

import pytest

from ludo.bots import Level, choose
from ludo.game.dice import Dice
from ludo.games.storage import reading
from tests.support.parlour import RANKED, Parlour

ROUNDS = 12


@pytest.mark.slow
def test_bots_that_play_as_players_end_up_in_their_order_of_strength(stopped, intercept):
    chance, make = random.Random(1), Dice.make
    intercept(Dice, "make", lambda _: make(chance.randbytes(32)))
    queue = RANKED | {"auto_roll": True, "auto_move": True}
    parlour = Parlour(stopped, stopped.redis.url, queues={"ranked": queue})
    for pair in [*combinations(parlour.players(*Level), 2)] * ROUNDS:
        table = parlour.match(*chance.sample(pair, 2))
        while turn := table.game.get("turn"):
            level = Level(table.seat(turn["color"])["name"])
            match = reading.read(stopped.services.database, table.id).hosted.game.match
            table.move(choose(level, match, chance.getrandbits(64)).piece)
        stopped.wait(0.001)  # so that each search is newer than the last
    assert [(row["name"], row["games"]) for row in parlour.ladder()] == [
        (level, 2 * ROUNDS) for level in ("hard", "medium", "easy")
    ]
