"""Choosing rules: what `GET /v1/rulesets` offers, and what is refused."""

from itertools import combinations

import pytest

from tests.support.client import ok, refused


@pytest.fixture(scope="module")
def rulesets(api):
    return ok(api.get("/v1/rulesets"))


def values_of(option):
    match option["type"]:
        case "boolean":
            return [False, True]
        case "choice":
            return [choice["value"] for choice in option["choices"]]
        case "integer":
            return option["numbers"]
    assert option["type"] == "integer_set"
    return [*([number] for number in option["numbers"]), option["numbers"]]


def needs_are_met(option, rules, seat_count):
    """What a settings screen would work out, knowing no option by name."""
    value = rules[option["name"]]
    if option["type"] in ("boolean", "choice") and value == values_of(option)[0]:
        return True
    chosen = (choice for choice in option.get("choices", ()) if choice["value"] == value)
    all_needs = [option.get("needs", {}), *(choice.get("needs", {}) for choice in chosen)]
    return all(are_met(needs, value, rules, seat_count) for needs in all_needs)


def are_met(needs, value, rules, seat_count):
    return (
        needs.get("rules", {}).items() <= rules.items()
        and needs.get("seat_count", seat_count) == seat_count
        and ("above_one" not in needs or value <= 1 or needs["above_one"].items() <= rules.items())
        and ("at_most" not in needs or value <= rules[needs["at_most"]])
        and (not needs.get("at_least_seats") or value >= seat_count)
    )


def is_accepted_as_foretold(api, options, rules, seat_count):
    response = api.post("/v1/games", {"rules": rules, "seats": [{}] * seat_count})
    if all(needs_are_met(option, rules, seat_count) for option in options):
        assert ok(response, 201)["game"]["rules"] == rules
    else:
        refused(response, "invalid_request")
    return response.is_success


def test_the_options_are_those_that_a_preset_sets(rulesets):
    names = {option["name"] for option in rulesets["options"]}
    assert [set(preset["rules"]) for preset in rulesets["presets"]] == [names | {"preset"}] * 4


@pytest.mark.parametrize("seat_count", [3, 4, 5, 6])
def test_a_value_on_offer_is_accepted_just_when_all_needs_are_met(api, rulesets, seat_count):
    options = rulesets["options"]
    presets = rulesets["presets"][: 4 if seat_count <= 4 else 1]
    bases = [preset["rules"] | {"arms": max(seat_count, 4)} for preset in presets]
    outcomes = {
        is_accepted_as_foretold(api, options, base | {option["name"]: value}, seat_count)
        for base in bases
        for option in options
        for value in values_of(option)
    }
    assert outcomes == {True, False}


def test_the_needs_foretell_which_options_clash(api, rulesets):
    """Every two options are changed together, with one piece to win to suit any `pieces`."""
    options, rules = rulesets["options"], rulesets["presets"][0]["rules"]
    changes = {
        option["name"]: [v for v in values_of(option) if v != rules[option["name"]]][-1]
        for option in options
    }
    clashes = [
        (one, other)
        for one, other in combinations(changes, 2)
        if not is_accepted_as_foretold(
            api, options, rules | {"pieces_to_win": 1} | {n: changes[n] for n in (one, other)}, 4
        )
    ]
    assert [clash for clash in clashes if "partner_plays_on" not in clash] == [
        *(("own_pieces_share", other) for other in ("blocks", "start_pieces", "captured_to")),
        *[
            ("safe_squares", "captured_to"),
            ("three_sixes_forfeit", "dice"),
            ("pieces", "start_pieces"),
            ("play_for_places", "teams"),
            ("teams", "arms"),
        ],
    ]
    assert ("teams", "partner_plays_on") not in clashes


def test_a_seat_can_resign_under_every_value_on_offer(api, rulesets):
    for option in rulesets["options"]:
        for value in values_of(option):
            rules = option.get("needs", {}).get("rules", {}) | {option["name"]: value}
            table = api.create(rules=rules, seats=4, test={"seed": "resign"})
            table.step()
            leaver = table.game["turn"]["color"]
            table.act("resign")
            seat = table.seat(leaver)
            assert (seat["status"], seat["place"]) == ("resigned", 4)
            assert {piece["zone"] for piece in seat["pieces"]} == {"off"}
            if table.game["rules"]["teams"]:
                assert len(set(table.game["winners"]) - {leaver}) == 2
            else:
                assert table.game["turn"]["color"] != leaver


def test_a_finisher_cannot_resign(api):
    rules = {"pieces": 1, "play_for_places": True}
    table = api.create(rules=rules, seats=3, test={"position": {"red": [55]}, "dice": [1]})
    table.roll()
    table.move(0)
    refused(table.send("resign", table.tokens["red"]), "not_your_turn")
    assert table.fetch()["seats"][0]["place"] == 1


@pytest.mark.parametrize(
    ("rules", "seat_count", "pointer", "reason"),
    [
        ({"blocks": "barrier", "own_pieces_share": False}, 2, "rules/blocks", "own_pieces_share"),
        ({"blocks": "shield", "preset": "beads"}, 2, "rules/blocks", "own_pieces_share"),
        ({"teams": True, "play_for_places": True}, 4, "rules/teams", "play_for_places"),
        ({"teams": True}, 2, "seats", "four seats"),
        ({"teams": True}, 3, "seats", "four seats"),
        ({"pieces": 2, "pieces_to_win": 3}, 2, "rules/pieces_to_win", "number of pieces, 2"),
        ({"pieces": 5}, 2, "rules/pieces", "1 to 4"),
        ({"yard_tries": 2}, 2, "rules/yard_tries", "1 or 3"),
        ({"entry_rolls": []}, 2, "rules/entry_rolls", "1 to 6"),
        ({"entry_rolls": [6, 7]}, 2, "rules/entry_rolls/1", "1 to 6"),
        ({"overshoot": "wrap"}, 2, "rules/overshoot", "bounce"),
        ({"preset": "beads", "start_pieces": 2}, 2, "rules/start_pieces", "own_pieces_share"),
        ({"preset": "quick", "own_pieces_share": False}, 2, "rules/start_pieces", "one square"),
        ({"pieces": 2, "start_pieces": 3}, 2, "rules/start_pieces", "number of pieces, 2"),
        ({"preset": "points", "safe_squares": False}, 2, "rules/captured_to", "safe_squares"),
        ({"partner_plays_on": True}, 4, "rules/partner_plays_on", "needs teams"),
        ({"rounds": 1001}, 2, "rules/rounds", "0 to 1000"),
    ],
)
def test_senseless_rules_are_refused_with_the_reason(api, rules, seat_count, pointer, reason):
    response = api.post("/v1/games", {"rules": rules, "seats": [{}] * seat_count})
    (error,) = refused(response, "invalid_request")["errors"]
    assert error["pointer"] == f"#/{pointer}"
    assert reason in error["detail"]
