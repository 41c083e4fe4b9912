"""The Python library with five and six seats, two dice and stacked sixes."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

import ludo_client
from tests.clients.helpers import PAIR, heard


def test_a_move_names_its_die_and_another_die_after_an_unknown_outcome_is_no_repeat(connect, app):
    test = {"dice": [6, 3, 2, 2], "position": {"red": [1, 20, -1, -1]}}
    table = connect(retry_seconds=0).create(seats=PAIR, rules={"dice": "two"}, test=test)
    table.roll()
    with pytest.raises(ludo_client.InvalidRequestError, match="die"):
        table.move(0)
    [with_three] = [m for m in table.my_turn["legal_moves"] if (m["piece"], m["die"]) == (0, 3)]
    app.api.add_service_faults(operation="move", faults=["lose_reply"] * 2)
    with pytest.raises(ludo_client.UnreachableError):
        table.move(with_three)
    table.until(lambda game: game["turn"]["dice"] == [6], timeout=10)
    with pytest.raises(ludo_client.UnreachableError):
        table.move(0, die=3)
    assert table.move(0, die=6)["seats"][0]["pieces"][0]["progress"] == 10


@pytest.mark.parametrize("dice", ["two", "stacked"])
def test_six_seats_are_found_and_played_to_the_end(connect, app, dice):
    rules = {"preset": "points", "rounds": 3, "dice": dice}
    wanted = {"seat_count": 6, "pool": str(uuid4()), "rules": rules}
    with ThreadPoolExecutor(6) as pool:
        tables = list(pool.map(lambda ludo: ludo.search(**wanted), [connect() for _ in range(6)]))
        assert len({color for table in tables for color in table.colors}) == 6
        events = heard(tables[5])
        list(pool.map(lambda table: table.play(lambda turn, _: turn["legal_moves"][-1]), tables))
    assert events == app.api.get_record(tables[5].id)["events"]
    assert tables[5].verify_dice() == [event["type"] for event in events].count("rolled")
