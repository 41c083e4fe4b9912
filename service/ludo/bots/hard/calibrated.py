"""The rules that have win chances: those for which the calibration benchmarks bear them out."""

from dataclasses import fields

from ludo.bots.hard.house_rules import allow_a_siege
from ludo.engine.rules import STANDARD, DiceRule, Preset, Rules

MOST_ROUNDS_LEFT = 64

# Options that may differ from a preset's. The first set changes little but how a game begins.
ANY = {"preset", "opening", "pieces", "start_pieces", "play_for_places"}
VARIANTS = ("arms", "dice")  # with these, fewer other options may differ
_COMMON = {
    *("own_pieces_share", "capture_bonus", "home_bonus", "three_sixes_forfeit", "blocks"),
    *("unplayable_six_rolls_again", "entry_rolls", "yard_tries", "teams", "partner_plays_on"),
}
_RARE = {
    "safe_squares",
    "overshoot",
    "pieces_to_win",
    "capture_to_go_home",
    "captured_to",
    "rounds",
}
TOGETHER = {
    Preset.STANDARD: _COMMON,
    Preset.BEADS: _COMMON,
    Preset.QUICK: _COMMON,
    Preset.POINTS: _COMMON - {"capture_bonus"} | {"rounds"},
}
ALONE = dict.fromkeys(Preset, _RARE) | {Preset.BEADS: _RARE - {"safe_squares", "pieces_to_win"}}
ENTRY_ROLLS = {6: [(6,), (1, 6), (1, 2, 3, 4, 5, 6)], 5: [(6,), (1, 6)]}  # by arm_length


def uncalibrated(rules: Rules, rounds_left: int | None) -> str | None:
    """What it is that leaves these rules with no win chances, if anything does."""
    if rounds_left is not None and rounds_left > MOST_ROUNDS_LEFT:
        return f"a limit that is more than {MOST_ROUNDS_LEFT} rounds away"
    if rules.entry_rolls not in ENTRY_ROLLS[rules.arm_length]:
        return f"entry_rolls of {list(rules.entry_rolls)} on this board"
    if rules.dice == DiceRule.TWO and (rules.arms > 4 or rounds_left is not None):
        return "two dice " + ("on more than four arms" if rules.arms > 4 else "with a limit")
    if _variants(rules) and rules.pieces < 4:
        return f"fewer than four pieces with changes to {', '.join(_variants(rules))}"
    if allow_a_siege(rules) or not any(_fits(preset, rules) for preset in Preset):
        changed = [*changes(rules.preset, rules), *_variants(rules)]
        return f"{rules.preset} with changes to {', '.join(changed)}"
    return None


def changes(preset: Preset, rules: Rules) -> list[str]:
    base = Rules.resolve(preset, pieces=rules.pieces)
    options = (field.name for field in fields(Rules) if field.name not in {*ANY, *VARIANTS})
    return [option for option in options if getattr(rules, option) != getattr(base, option)]


def _variants(rules: Rules) -> list[str]:
    return [option for option in VARIANTS if getattr(rules, option) != getattr(STANDARD, option)]


def _fits(preset: Preset, rules: Rules) -> bool:
    changed = set(changes(preset, rules))
    if _variants(rules):
        is_fixed = preset is Preset.BEADS or (preset is Preset.POINTS and rules.arms > 4)
        return changed <= (set() if is_fixed else TOGETHER[preset]) and len(rules.entry_rolls) < 6
    return changed <= TOGETHER[preset] or (len(changed) == 1 and changed <= ALONE[preset])
