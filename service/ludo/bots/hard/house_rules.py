"""The ways in which rules can differ from `standard` and still be known to the networks."""

from functools import lru_cache

from ludo.engine.rules import Blocks, CapturedTo, Overshoot, Rules

# Each is an input of every network, so a change here needs `scripts/train`.
HOUSE_RULES = (
    ("own_pieces_share", False),
    ("safe_squares", False),
    ("capture_bonus", False),
    ("home_bonus", False),
    ("three_sixes_forfeit", False),
    ("unplayable_six_rolls_again", True),
    ("blocks", Blocks.SHIELD),
    ("blocks", Blocks.BARRIER),
    ("entry_rolls", (1, 6)),
    ("entry_rolls", (1, 2, 3, 4, 5, 6)),
    ("yard_tries", 3),
    ("overshoot", Overshoot.BOUNCE),
    ("spare_pieces", 1),
    ("spare_pieces", 2),
    ("spare_pieces", 3),
    ("teams", True),
    ("partner_plays_on", True),
    ("capture_to_go_home", True),
    ("captured_to", CapturedTo.START),
)


@lru_cache(256)
def rows_of(rules: Rules) -> tuple[int, ...]:
    """The rows of a network's first layer for those that apply."""
    numbered = enumerate(HOUSE_RULES, 1)
    return tuple(row for row, (option, value) in numbered if getattr(rules, option) == value)


def allow_a_siege(rules: Rules) -> bool:
    """Whether a block can shut a rival in for ever, while other pieces spend the dice."""
    shuts_in = rules.blocks == Blocks.BARRIER or (
        rules.blocks == Blocks.SHIELD and not rules.safe_squares  # on the rival's start square
    )
    return shuts_in and (rules.capture_to_go_home or rules.overshoot == Overshoot.BOUNCE)
