"""What a backend needs from the feed to notify players, and to know who has something at stake."""

import pytest

from tests.support.client import types
from tests.support.records import BOT, OPEN

SHORT_GAME = {"pieces": 3, "arm_length": 5}
CLOCK = {"seconds": 600}


@pytest.mark.parametrize(
    ("dice", "clock"), [("one", None), ("one", CLOCK), ("two", CLOCK), ("stacked", CLOCK)], ids=str
)
@pytest.mark.parametrize("delay", [0, 500])
@pytest.mark.parametrize(
    "automatic", [(), ("auto_move",), ("auto_roll",), ("auto_roll", "auto_move")], ids=str
)
def test_your_turn_comes_whenever_a_game_begins_to_wait_for_someone(
    parlour, automatic, delay, dice, clock
):
    api, seats = parlour.api, [{"external_id": "a"}, BOT, {"external_id": "b"}]
    body = dict.fromkeys(automatic, True) | {"clock": clock, "bot_delay_ms": delay}
    rules = SHORT_GAME | {"dice": dice}
    table = api.create(parlour.key, seats=seats, rules=rules, test={"seed": "turns"}, **body)
    waits, own_action = [], 0  # of each: for whom, and until when
    while len(waits) < 25 and table.game["status"] == "active":
        api.wait(60)  # for all that the service does by itself
        table.game = game = table.fetch(parlour.key)
        if turn := game.get("turn"):
            news = table.events()[own_action:]
            if "turn_started" in types(news):
                waits.append((table.seat(turn["color"])["external_id"], turn.get("deadline")))
            own_action = table.step()[0]["seq"]
    notified = [(i["external_id"], i.get("deadline")) for i in parlour.feed() if i.get("your_turn")]
    assert len(waits) > 5
    assert notified[: len(waits)] == waits
    assert len(notified) <= len(waits) + 1


def test_a_start_lists_the_seats_and_so_does_the_loss_of_a_game_that_is_not_over(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    tables = [
        api.create(parlour.key, seats=[{"external_id": "ext-Asha"}, other])
        for other in (BOT, OPEN, BOT)
    ]
    tables[2].act("resign")
    for table in tables:
        api.delete(table.path, parlour.key)
    red = {"color": "red", "kind": "human", "player_id": asha["id"], "external_id": "ext-Asha"}
    with_bot, waiting = ([red, {"color": "yellow", "kind": kind}] for kind in ("bot", "open"))
    assert [item["seats"] for item in parlour.feed("game_started")] == [with_bot] * 2
    gone = {item["game_id"]: item.get("seats") for item in parlour.feed("game_deleted")}
    assert [gone[table.id] for table in tables] == [with_bot, waiting, None]
