"""Rules that Ludo apps often get wrong, in the notation of `tests.support.notation`."""

import pytest

from tests.support import notation

CASES = {
    # Safe squares
    "a rival is safe on its own start square": """
        standard                     | red 35, blue 0
        red rolls 4, moves 35        | red 39
        blue is to roll
    """,
    "a rival is safe on a star": """
        standard                     | red 18, green 8
        red rolls 3, moves 18        | red 21
        green is to roll
    """,
    "entering joins a rival on the start square": """
        standard                     | red -, yellow 26
        red rolls 6, moves -         | red 0
        red is to roll
    """,
    "the small board has its own stars and start squares": """
        standard arm_length=5        | red 14, green 6, yellow 0
        red rolls 3, moves 14        | red 17
        green rolls 5, moves 6       | green 11
        yellow is to roll
    """,
    # Captures
    "two rivals go back together, and earn one roll": """
        standard                     | red 17, green 7 7
        red rolls 3, moves 17        | red 20, green -
        red rolls 1, moves 20        | red 21
        green is to roll
    """,
    "a capture with a six earns one roll": """
        standard                     | red 14, green 7
        red rolls 6, moves 14, not - | red 20, green -
        red rolls 2, moves 20        | red 22
        green is to roll
    """,
    "rivals that are jumped stay put": """
        standard                     | red 17, green 5 6 6
        red rolls 3, moves 17        | red 20
        green is to roll
    """,
    "a rival that has turned off the track is out of reach": """
        standard                     | red 10, green 51
        red rolls 2, moves 10        | red 12
        green is to roll
    """,
    # Sixes
    "a third six is lost, but not the two moves before it": """
        standard                     | red 1, yellow -
        red rolls 6, moves 1, not -  | red 7
        red rolls 6, moves 7, not -  | red 13
        red rolls 6, three_sixes
        yellow is to roll
    """,
    "a capture between sixes starts the count again": """
        standard                     | red 1, green 3
        red rolls 6, moves 1, not -  | red 7
        red rolls 6, moves 7, not -  | red 13
        red rolls 3, moves 13        | red 16, green -
        red rolls 6, moves 16, not - | red 22
        red rolls 6, moves 22, not - | red 28
        red rolls 6, three_sixes
        green is to roll
    """,
    "coming home between sixes starts the count again": """
        standard                     | red 42, yellow -
        red rolls 6, moves 42, not - | red 48
        red rolls 6, moves 48, not - | red 54
        red rolls 2, moves 54        | red 56
        red rolls 6, moves -         | red 56 0
        red is to roll
    """,
    "a capture with a six does not start the count again": """
        standard                     | red 2, green 1
        red rolls 6, moves 2, not -  | red 8
        red rolls 6, moves 8, not -  | red 14, green -
        red rolls 6, three_sixes
        green is to roll
    """,
    "a third six is lost even if it would win": """
        standard                     | red 56 56 56 38, yellow -
        red rolls 6, moves 38        | red 56 56 56 44
        red rolls 6, moves 44        | red 56 56 56 50
        red rolls 6, three_sixes
        yellow is to roll
    """,
    "each turn counts its own sixes": """
        standard                       | red -, yellow -
        red rolls 6, moves -           | red 0
        red rolls 6, moves -, not 0    | red 0 0
        red rolls 6, three_sixes
        yellow rolls 6, moves -        | yellow 0
        yellow rolls 6, moves 0, not - | yellow 6
        yellow rolls 1, moves 6        | yellow 7
        red rolls 6, moves 0, not -    | red 6 0
        red is to roll
    """,
    "sixes can be unlimited": """
        standard three_sixes_forfeit=false | red 1, yellow -
        red rolls 6, moves 1, not -        | red 7
        red rolls 6, moves 7, not -        | red 13
        red rolls 6, moves 13, not -       | red 19
        red rolls 6, moves 19, not -       | red 25
        red is to roll
    """,
    "a six that moves nothing ends the turn": """
        standard                     | red 53 56 56 56, yellow -
        red rolls 6, no_legal_move
        yellow is to roll
    """,
    "a six that moves nothing can earn a roll, and counts toward three": """
        standard unplayable_six_rolls_again=true | red 53 56 56 56, yellow -
        red rolls 6, and may roll again
        red rolls 6, and may roll again
        red rolls 6, three_sixes
        yellow rolls 5, no_legal_move
        red is to roll
    """,
    # Going home
    "a piece turns off the track and goes up the home path": """
        standard                     | yellow 50, red -
        yellow rolls 2, moves 50     | yellow 52
        red rolls 1, no_legal_move
        yellow rolls 3, moves 52     | yellow 55
        red is to roll
    """,
    "coming home earns a roll": """
        standard                      | red 55 10, yellow -
        red rolls 1, moves 55, not 10 | red 56 10
        red is to roll
    """,
    "too high a roll for the one piece out ends the turn": """
        standard                     | red 54, yellow -
        red rolls 5, no_legal_move
        yellow is to roll
    """,
    "too high a roll for one piece is left to another": """
        standard                     | red 54 10, yellow -
        red rolls 3, moves 10        | red 54 13
        yellow is to roll
    """,
    "no roll follows a six that wins": """
        standard                     | red 56 56 56 50, yellow -
        red rolls 6, moves 50        | red 56 56 56 56
        red wins
    """,
    "the first to finish ends a game of four": """
        standard                     | red 56 55 56 56, green 3, yellow 55, blue -
        red rolls 1, moves 55        | red 56 56 56 56
        red wins
    """,
    # Beads
    "beads: a rival on the start square is captured by entering": """
        beads                        | red -, yellow 22
        red rolls 6, moves -         | red 0, yellow -
        red is to roll
    """,
    "beads: the turn ends after a capture, even on a star": """
        beads                        | red 14, green 6
        red rolls 3, moves 14        | red 17, green -
        green is to roll
    """,
    "beads: one piece to a cell of the home path": """
        beads                        | red 44 45 47 47, yellow -
        red rolls 1, moves 45        | red 44 46 47 47
        yellow is to roll
    """,
    "beads: a piece on the start square keeps the rest in the yard": """
        beads                        | red 0, yellow -
        red rolls 6, moves 0         | red 6
        red rolls 6, moves 6, not -  | red 12
        red rolls 6, three_sixes
        yellow is to roll
    """,
    "beads: a piece passes its own colour to get home, and the turn ends": """
        beads                        | red 44 45 47 47, yellow -
        red rolls 3, moves 44        | red 47 45 47 47
        yellow is to roll
    """,
    "beads: on the large board, home is at 56": """
        beads arm_length=6           | red 56 56 56 46, yellow -
        red rolls 6, moves 46        | red 56 56 56 52
        red rolls 4, moves 52        | red 56 56 56 56
        red wins
    """,
    # Resigning
    "a seat that resigns leaves the board and is skipped": """
        standard                     | red 17, green 7, blue -
        green resigns                | green -
        red rolls 3, moves 17        | red 20
        blue is to roll
    """,
    "the seat that outlasts the others wins": """
        standard                     | red 17, green 7, blue -
        red resigns                  | red -
        green is to roll
        green resigns                | green -
        blue wins
    """,
}


@pytest.mark.parametrize("quarter_turns", range(4), ids=notation.COLORS)
@pytest.mark.parametrize("name", CASES)
def test_case(api, name, quarter_turns):
    notation.play(api, CASES[name], quarter_turns)


@pytest.mark.parametrize(
    "untrue",
    [
        "red rolls 3, moves 17 | red 21, green -",
        "red rolls 3, moves 17 | red 20",
        "red rolls 3, moves 17, not - | red 20, green -",
        "red rolls 6, moves 17 | red 23",
        "red rolls 3, no_legal_move",
        "red rolls 3, and may roll again",
        "green rolls 3, moves 7 | green 10",
        "green is to roll",
        "red wins",
    ],
)
def test_the_notation_notices_an_untrue_line(api, untrue):
    with pytest.raises(AssertionError):
        notation.play(api, f"standard | red 17, green 7 \n {untrue}")
