import hashlib
import hmac

from tests.support.client import refused, types


def test_a_roll_offers_its_moves_and_a_move_reports_the_one_made(api):
    position = {"red": [17, -1, -1, -1], "green": [-1, -1, 7, -1]}
    table = api.create(test={"dice": [3], "position": position})
    table.roll()
    move = {
        "piece": 0,
        "from": 17,
        "to": 20,
        "path": [18, 19, 20],
        "captures": [{"color": "green", "piece": 2}],
        "extra_roll": True,
    }
    turn = {"color": "red", "phase": "move", "die": 3, "sixes": 0, "legal_moves": [move]}
    assert table.game["turn"] == turn
    [moved] = table.move(0)
    assert moved == {"seq": 5, "type": "moved", "at": moved["at"], "color": "red", **move}


def test_conflicts_are_tested_in_order_and_carry_the_version(api):
    table = api.create(seats=2, test={"dice": [3], "position": {"red": [1, -1, -1, -1]}})
    red, yellow = table.tokens.values()
    problem = refused(table.send("move", yellow, piece=1, expected_version=2), "version_conflict")
    assert problem["version"] == 3
    refused(table.send("move", yellow, piece=1), "not_your_turn")
    refused(table.send("move", red, piece=1), "roll_expected")
    table.roll(expected_version=3)
    refused(table.send("roll", red), "move_expected")
    assert "Move piece 0" in refused(table.send("move", red, piece=1), "illegal_move")["detail"]
    table.move(0)
    refused(table.send("roll", yellow), "dice_exhausted")
    table.act("abort", table.host)
    refused(table.send("roll", red, expected_version=3), "version_conflict")
    refused(table.send("roll", red), "game_not_active")


def test_auto_move_plays_only_a_forced_move(api):
    table = api.create(seats=2, auto_move=True, test={"dice": [6, 6]})
    assert types(table.roll()) == ["rolled", "moved"]  # four pieces in the yard are one choice
    assert types(table.roll()) == ["rolled"]


def test_resigners_take_the_last_places_and_the_last_seat_wins(api):
    table = api.create(seats=3, test={"position": {"green": [4, 56, -1, -1]}})
    assert types(table.act("resign", table.tokens["green"])) == ["seat_resigned"]
    assert table.seat("green")["pieces"] == [{"progress": -1, "zone": "off"}] * 4
    refused(table.send("resign", table.tokens["green"]), "not_your_turn")
    assert types(table.act("resign", table.tokens["red"])) == ["seat_resigned", "game_finished"]
    assert table.game["winners"] == ["yellow"]
    assert [seat["place"] for seat in table.game["seats"]] == [2, 3, 1]


def test_resigning_in_turn_hands_the_turn_on(api):
    table = api.create(test={"dice": [6]})
    table.roll()
    assert types(table.act("resign")) == ["seat_resigned", "turn_started"]
    assert table.game["turn"] == {"color": "green", "phase": "roll", "sixes": 0, "legal_moves": []}


def test_a_resigned_seats_pieces_are_no_longer_offered_as_captures(api):
    position = {"red": [17, -1, -1, -1], "green": [7, -1, -1, -1]}
    table = api.create(test={"dice": [3], "position": position})
    table.roll()
    table.act("resign", table.tokens["green"])
    [move] = table.game["turn"]["legal_moves"]
    assert (move["captures"], move["extra_roll"]) == ([], False)


def test_every_roll_of_a_real_game_follows_from_the_secret_shown_at_its_end(api):
    table = api.create(rules={"preset": "beads"})
    for number in range(40):
        rolling = table.game["turn"]["phase"] == "roll"
        table.step(**{"salt": f"sél {number}"} if rolling and number % 2 else {})
    table.act("abort", table.host)
    secret = bytes.fromhex(table.game["dice"]["secret"])
    rolls = [event for event in table.events() if "die" in event]
    assert {"rolled_for_start", "rolled"} == set(types(rolls))
    for number, roll in enumerate(rolls, 1):
        digest = hmac.new(secret, f"{number}:{roll.get('salt', '')}".encode(), hashlib.sha256)
        words = [int(digest.hexdigest()[at : at + 8], 16) for at in range(0, 64, 8)]
        assert roll["die"] == next(word for word in words if word < 4294967292) % 6 + 1
