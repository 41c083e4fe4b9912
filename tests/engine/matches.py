"""Ways to get a match to test."""

from ludo.engine.color import COLORS, Color
from ludo.engine.match import Match
from ludo.engine.position import set_up
from ludo.engine.rules import Blocks, Opening, Overshoot, Rules

SWITCHES = (
    "own_pieces_share",
    "safe_squares",
    "capture_bonus",
    "home_bonus",
    "three_sixes_forfeit",
    "unplayable_six_rolls_again",
)


def some_rules(random):
    """Any combination of options that makes sense can come up."""
    switches = {switch: random.random() < 0.5 for switch in SWITCHES}
    pieces = random.choice([1, 2, 3, 4, 4])
    return Rules.resolve(
        arm_length=random.choice([5, 6]),
        opening=random.choice(list(Opening)),
        blocks=random.choice(list(Blocks)) if switches["own_pieces_share"] else Blocks.NONE,
        entry_rolls=random.choice([[6], random.sample(range(1, 7), random.randint(1, 6))]),
        yard_tries=random.choice([1, 3]),
        overshoot=random.choice(list(Overshoot)),
        pieces=pieces,
        pieces_to_win=random.choice([pieces, random.randint(1, pieces)]),
        **random.choice([{}, {"teams": True}, {"play_for_places": True}]),
        **switches,
    )


def some_seats(rules, random):
    return random.sample(COLORS, random.randint(rules.fewest_seats, 4))


def match_of(rules, **pieces):
    """The first colour given is to roll. Pieces left off the end are in the yard."""
    placed = {Color(color): (*at, *[-1] * (rules.pieces - len(at))) for color, at in pieces.items()}
    return Match(rules, set_up(rules, placed, placed)).start_turn(next(iter(placed)))


def handed_on(match):
    return match.start_turn(match.next_color()) if match.turn.over else match
