from dataclasses import asdict, replace

import pytest

from ludo.engine.rules import ImpossibleRules, Preset, Rules

# option: (standard, beads)
PRESETS = {
    "preset": ("standard", "beads"),
    "arm_length": (6, 5),
    "opening": ("first_seat", "roll_off"),
    "own_pieces_share": (True, False),
    "safe_squares": (True, False),
    "capture_bonus": (True, False),
    "home_bonus": (True, False),
    "three_sixes_forfeit": (True, True),
    "unplayable_six_rolls_again": (False, False),
    "blocks": ("none", "none"),
    "entry_rolls": ((6,), (6,)),
    "yard_tries": (1, 1),
    "overshoot": ("stay", "stay"),
    "pieces": (4, 4),
    "pieces_to_win": (4, 4),
    "play_for_places": (False, False),
    "teams": (False, False),
}


def test_the_presets():
    standard, beads = asdict(Rules.resolve()), asdict(Rules.resolve(Preset.BEADS))
    assert {option: (standard[option], beads[option]) for option in standard} == PRESETS


def test_an_option_changes_only_itself():
    beads = Rules.resolve(Preset.BEADS)
    assert Rules.resolve(Preset.BEADS, arm_length=6) == replace(beads, arm_length=6)


def test_every_piece_must_get_home_unless_fewer_are_asked_for():
    assert Rules.resolve(pieces=2).pieces_to_win == 2
    assert Rules.resolve(pieces=2, pieces_to_win=1).pieces_to_win == 1


def test_entry_rolls_are_a_set():
    assert Rules.resolve(entry_rolls=[6, 1, 6]).entry_rolls == (1, 6)


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("arm_length", [4, 7]),
        ("entry_rolls", [[], [0], [6, 7]]),
        ("yard_tries", [0, 2, 4]),
        ("pieces", [0, 5]),
        ("pieces_to_win", [0, 5]),
    ],
)
def test_a_value_out_of_range_is_refused(option, values):
    for value in values:
        with pytest.raises(ImpossibleRules) as refusal:
            Rules.resolve(**{option: value})
        assert refusal.value.option == option
