from ludo.engine.match import Match
from ludo.schemas.events import move_json
from ludo.schemas.json import Json, present
from ludo.schemas.rules import rules_json


def request_json(match: Match) -> Json:
    """A rolled turn as a request for analysis, with all that `hard` goes by."""
    turn, rules, round_ = match.current_turn, match.rules, match.round
    counted = round_ if rules.rounds else None
    is_partly_played = rules.stacks_sixes or len(turn.hand) < rules.dice_a_roll
    sixes = turn.sixes if is_partly_played else max(turn.sixes - 1, 0)
    return present(
        rules=rules_json(rules),
        position=dict(match.position.seated()),
        color=turn.color,
        die=None if rules.has_hands else turn.hand[0],
        dice=turn.hand if rules.has_hands else None,
        owed_roll=(is_partly_played and turn.owed_roll) or None,
        legal_moves=[move_json(move) for move in turn.legal_moves],
        sixes=sixes if sixes and rules.three_sixes_forfeit else None,
        home_open=match.opened if rules.capture_to_go_home else None,
        round=counted and counted.number,
        first_color=counted and counted.first,
        finished=match.finished or None,
        turn_of=round_.seat if round_ and round_.seat != turn.color else None,
    )
