"""A value network for each preset, learned by self-play with `scripts/train`.

NumPy and the weights are loaded at the first decision, so a service with no hard bots pays nothing.
"""

from dataclasses import replace
from functools import lru_cache

from ludo.bots import medium
from ludo.engine.match import Match
from ludo.engine.moves import Move, choices
from ludo.engine.rules import Preset, Rules

PRESETS = [Rules.resolve(preset) for preset in Preset]


def choose(match: Match) -> Move:
    preset = _nearest_preset(match.rules)
    if preset is None:
        return medium.choose(match)
    distinct = choices(match.current_turn.legal_moves)
    values = _values(preset, match, distinct)
    return distinct[values.index(max(values))]


def win_chances(match: Match) -> list[float] | None:
    """For each legal move. None under rules that no network was trained for."""
    rules, preset = match.rules, _nearest_preset(match.rules)
    if preset is None:
        return None
    # Who began makes no difference by now, and fewer pieces are like some being home already.
    same = {"preset": rules.preset, "opening": rules.opening, "pieces": rules.pieces}
    if rules != replace(Rules.resolve(preset), **same, pieces_to_win=rules.pieces):  # type: ignore[arg-type]
        return None
    return _values(preset, match, list(match.current_turn.legal_moves))


@lru_cache(maxsize=256)
def _nearest_preset(rules: Rules) -> Preset | None:
    """The network that plays these rules better than `medium` does, if one can."""
    if rules.pieces_to_win < rules.pieces:
        return None
    for preset in PRESETS:
        if (preset.arm_length, preset.safe_squares) == (rules.arm_length, rules.safe_squares):
            return preset.preset
    return None


def _values(preset: Preset, match: Match, moves: list[Move]) -> list[float]:
    from ludo.bots.hard.judging import values

    return values(preset, match, moves) if moves else []
