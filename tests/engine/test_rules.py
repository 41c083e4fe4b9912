from dataclasses import replace

import pytest

from ludo.engine.rules import ImpossibleRules, Preset, Rules


def test_an_option_changes_only_itself():
    beads = Rules.resolve(Preset.BEADS)
    assert Rules.resolve(Preset.BEADS, arm_length=6) == replace(beads, arm_length=6)


def test_every_piece_must_get_home_unless_fewer_are_asked_for():
    assert Rules.resolve(pieces=2).pieces_to_win == 2
    assert Rules.resolve(pieces=2, pieces_to_win=1).pieces_to_win == 1


@pytest.mark.parametrize(
    ("preset", "pieces", "start_pieces", "pieces_to_win"),
    [("quick", 3, 2, 1), ("quick", 1, 1, 1), ("points", 2, 2, 2), ("beads", 3, 0, 3)],
)
def test_a_presets_counts_hold_and_are_capped_at_pieces(
    preset, pieces, start_pieces, pieces_to_win
):
    rules = Rules.resolve(Preset(preset), pieces=pieces)
    assert (rules.start_pieces, rules.pieces_to_win) == (start_pieces, pieces_to_win)


def test_entry_rolls_are_a_set():
    assert Rules.resolve(entry_rolls=[6, 1, 6]).entry_rolls == (1, 6)


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("arm_length", [4, 7]),
        ("arms", [3, 7]),
        ("entry_rolls", [[], [0], [6, 7]]),
        ("yard_tries", [0, 2, 4]),
        ("pieces", [0, 5]),
        ("pieces_to_win", [0, 5]),
        ("start_pieces", [-1, 5]),
        ("rounds", [-1, 1001]),
    ],
)
def test_a_value_out_of_range_is_refused(option, values):
    for value in values:
        with pytest.raises(ImpossibleRules) as refusal:
            Rules.resolve(**{option: value})
        assert refusal.value.option == option
