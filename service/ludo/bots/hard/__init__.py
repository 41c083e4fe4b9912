"""A value network for each preset, learned by self-play with `scripts/train`.

NumPy and the weights are loaded at the first decision, so a service with no hard bots pays nothing.
"""

from dataclasses import replace

from ludo.bots import horizon, medium
from ludo.engine.match import Match
from ludo.engine.moves import Move, choices
from ludo.engine.rules import CapturedTo, Preset, Rules

# The networks for a race of all the pieces, by `arm_length` and `safe_squares`.
RACES = {(6, True): Preset.STANDARD, (5, False): Preset.BEADS}


def choose(match: Match) -> Move:
    preset = _nearest_preset(match)
    if preset is None:
        return medium.choose(match)
    distinct = choices(match.current_turn.legal_moves)
    values = _values(preset, match, distinct)
    return distinct[values.index(max(values))]


def win_chances(match: Match) -> list[float] | None:
    """For each legal move. None under rules that no network was trained for."""
    rules, preset = match.rules, _nearest_preset(match)
    if preset is None:
        return None
    # How the game began makes no difference by now, and each network knows fewer pieces.
    same = ["preset", "opening", "start_pieces", *["rounds"] * (preset is Preset.POINTS)]
    trained = Rules.resolve(preset, pieces=rules.pieces)
    if rules != replace(trained, **{option: getattr(rules, option) for option in same}):
        return None
    return _values(preset, match, list(match.current_turn.legal_moves))


def _nearest_preset(match: Match) -> Preset | None:
    """The network that plays this position better than `medium` does, if one can."""
    rules = match.rules
    race = RACES.get((rules.arm_length, rules.safe_squares))
    if horizon.points_decide(match):
        is_alike = rules.captured_to == CapturedTo.START and not rules.capture_to_go_home
        is_alike &= race is Preset.STANDARD and rules.pieces_to_win == rules.pieces
        return Preset.POINTS if is_alike else None
    if rules.capture_to_go_home and rules.pieces_to_win == 1 and race is Preset.STANDARD:
        return Preset.QUICK
    if rules.pieces_to_win < rules.pieces or not match.is_home_open(match.current_turn.color):
        return None
    return race


def _values(preset: Preset, match: Match, moves: list[Move]) -> list[float]:
    from ludo.bots.hard.judging import values

    return values(preset, match, moves) if moves else []
