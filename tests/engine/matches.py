"""Ways to get a match to test."""

from dataclasses import asdict
from functools import reduce

from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.position import opened_paths, set_up
from ludo.engine.rules import Blocks, CapturedTo, DiceRule, Opening, Overshoot, Rules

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
    rules = some_four_armed_rules(random)
    dice = [d for d in DiceRule if rules.three_sixes_forfeit or d is not DiceRule.STACKED]
    arms = 4 if rules.teams else random.choice([4, 5, 6])
    return Rules.resolve(**asdict(rules) | {"arms": arms, "dice": random.choice(dice)})


def some_four_armed_rules(random):
    """With one die, too."""
    rules = some_first_rules(random)
    if random.random() < 0.3:
        return rules
    may_return = rules.safe_squares and rules.own_pieces_share
    return Rules.resolve(
        **asdict(rules)
        | {
            "start_pieces": random.randint(0, rules.pieces if rules.own_pieces_share else 1),
            "capture_to_go_home": random.random() < 0.5,
            "captured_to": random.choice(list(CapturedTo)) if may_return else CapturedTo.YARD,
            "rounds": random.choice([0, 0, random.randint(1, 12), random.randint(13, 90)]),
            "partner_plays_on": rules.teams and random.random() < 0.7,
        }
    )


def some_first_rules(random):
    """Of the options that release 1.0.0 had."""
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
    return random.sample(rules.board.colors, random.randint(rules.fewest_seats, rules.arms))


def opening_of(rules, seats):
    colors = [Color(color) for color in seats]
    return Match(rules, set_up(rules, colors, {})).start_turn(colors[0])


def match_of(rules, home_open=(), **pieces):
    """The first colour given is to roll. Pieces left off the end are in the yard."""
    placed = {Color(color): (*at, *[-1] * (rules.pieces - len(at))) for color, at in pieces.items()}
    position = set_up(rules, placed, placed)
    opened = opened_paths(rules, position, [Color(color) for color in home_open])
    return Match(rules, position, opened=opened).start_turn(next(iter(placed)))


def rolled(match, *dice):
    return reduce(Match.roll, dice, match)


def handed_on(match):
    return match.start_turn(match.next_color()) if match.turn.over else match
