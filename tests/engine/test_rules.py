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
}


def test_the_presets():
    standard, beads = asdict(Rules.resolve()), asdict(Rules.resolve(Preset.BEADS))
    assert {option: (standard[option], beads[option]) for option in standard} == PRESETS


def test_an_option_changes_only_itself():
    beads = Rules.resolve(Preset.BEADS)
    assert Rules.resolve(Preset.BEADS, arm_length=6) == replace(beads, arm_length=6)


@pytest.mark.parametrize("arm_length", [4, 7])
def test_there_are_only_two_boards(arm_length):
    with pytest.raises(ImpossibleRules) as refusal:
        Rules(arm_length=arm_length)
    assert refusal.value.option == "arm_length"
