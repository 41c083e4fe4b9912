import random
from itertools import cycle

import pytest


@pytest.mark.parametrize(("preset", "seats"), [("standard", 4), ("beads", 2)])
def test_a_whole_game_is_played_across_two_processes(two_services, preset, seats):
    apis = cycle(two_services)
    table = next(apis).create(rules={"preset": preset}, seats=seats, test={"seed": preset})
    choose = random.Random(1).choice
    told = list(table.created["events"])
    while table.game["status"] == "active":
        table.api = next(apis)
        told += table.step(choose)

    [winner] = table.game["winners"]
    assert {piece["zone"] for piece in table.seat(winner)["pieces"]} == {"home"}
    assert [event["seq"] for event in told] == list(range(1, table.game["version"] + 1))
    assert table.events() == told
