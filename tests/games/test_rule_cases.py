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
    # Blocks
    "a barrier holds a rival back until it parts": """
        standard blocks=barrier      | red 17, green 7 7
        red rolls 3, no_legal_move
        green rolls 1, moves 7       | green 8 7
        red rolls 5, moves 17        | red 22
    """,
    "a barrier stops only the pieces behind it": """
        standard blocks=barrier       | red 17 22, green 7 7 7
        red rolls 4, moves 22         | red 17 26
        green rolls 2, moves 7        | green 9 7 7
        red rolls 2, moves 17, not 26 | red 19 26
    """,
    "a barrier lets its own colour land and pass": """
        standard blocks=barrier          | red 14 20 20 18, yellow -
        red rolls 6, moves 14, not 18 20 | red 20 20 20 18
        red rolls 3, moves 18, not 20    | red 20 20 20 21
    """,
    "a shield can be passed but not landed on": """
        standard blocks=shield        | red 17 18, green 7 7
        red rolls 3, moves 18         | red 17 21
        green rolls 2, moves 7        | green 9 7
        red rolls 3, moves 17, not 21 | red 20 21, green 9 -
    """,
    "a pair on a safe square is no block": """
        standard blocks=barrier         | red 15 19, green 8 8
        red rolls 6, moves 15, not 19 - | red 21 19
        red rolls 3, moves 19, not 21   | red 21 22
    """,
    "with no safe squares, a pair on a star is a block": """
        standard blocks=barrier safe_squares=false | red 19, green 8 8
        red rolls 3, no_legal_move
    """,
    "a pair on a safe start square does not stop entering": """
        standard blocks=barrier      | red -, yellow 26 26
        red rolls 6, moves -         | red 0
    """,
    "a barrier on an unsafe start square stops entering": """
        standard blocks=barrier safe_squares=false | red -, yellow 26 26
        red rolls 6, no_legal_move
    """,
    "a shield on an unsafe start square stops entering until it parts": """
        standard blocks=shield safe_squares=false | red -, yellow 26 26
        red rolls 6, no_legal_move
        yellow rolls 1, moves 26                  | yellow 27 26
        red rolls 6, moves -                      | red 0, yellow 27 -
    """,
    "a barrier just past the start square does not stop entering": """
        standard blocks=barrier      | red -, yellow 27 27
        red rolls 6, moves -         | red 0
        red rolls 1, no_legal_move
    """,
    "a barrier past the turn for home is not in the way": """
        standard blocks=barrier      | red 49, yellow 25 25
        red rolls 4, moves 49        | red 53
    """,
    "a barrier that resigns frees a piece for the die already rolled": """
        standard blocks=barrier      | red 17 30, green 7 7, blue -
        red rolls 4
        green resigns                | green -
        red moves 17, not 30         | red 21 30
    """,
    # Entering
    "any entry roll enters, goes no further, and earns no roll unless a six": """
        standard entry_rolls=[2,6]   | red -, yellow -
        red rolls 2, moves -         | red 0
        yellow rolls 1, no_legal_move
        red rolls 6, moves -, not 0  | red 0 0
        red is to roll
    """,
    "a six that is no entry roll only moves pieces that are out": """
        standard entry_rolls=[1]     | red 4, yellow -
        red rolls 6, moves 4         | red 10
        red rolls 1, moves -, not 10 | red 10 0
        yellow rolls 6, no_legal_move
    """,
    "entering with a low roll earns another if it captures": """
        standard entry_rolls=[1] safe_squares=false | red -, yellow 26
        red rolls 1, moves -                        | red 0, yellow -
        red is to roll
    """,
    "three tries pass the turn, and pieces at home do not forfeit them": """
        standard yard_tries=3        | red 56, yellow -
        red has 3 tries left
        red rolls 1, and may roll again
        red rolls 5, and may roll again
        red has 1 try left
        red rolls 2, no_legal_move
        yellow has 3 tries left
    """,
    "a piece on the home path leaves one roll, though it cannot move": """
        standard yard_tries=3        | red 55, yellow -
        red has no tries left
        red rolls 4, no_legal_move
    """,
    "entering ends the tries": """
        standard yard_tries=3 blocks=barrier | red -, yellow 27 27
        red rolls 6, moves -                 | red 0
        red has no tries left
        red rolls 1, no_legal_move
    """,
    "tries are given only as a turn begins": """
        standard yard_tries=3        | red 55, yellow -
        red rolls 1, moves 55        | red 56
        red rolls 2, no_legal_move
        yellow rolls 6, moves -      | yellow 0
        yellow rolls 1, moves 0      | yellow 1
        red has 3 tries left
    """,
    "a six on the last try is the first of three": """
        standard yard_tries=3        | red -, yellow -
        red rolls 1, and may roll again
        red rolls 2, and may roll again
        red rolls 6, moves -         | red 0
        red rolls 6, moves 0, not -  | red 6
        red rolls 6, three_sixes
    """,
    "a six that cannot enter uses a try": """
        standard yard_tries=3 entry_rolls=[1] | red -, yellow -
        red rolls 6, and may roll again
        red has 2 tries left
        red rolls 2, and may roll again
        red rolls 6, no_legal_move
        yellow rolls 6, and may roll again
        yellow rolls 6, and may roll again
        yellow rolls 6, three_sixes
    """,
    "a six that rolls again uses a try, and outlasts the last one": """
        standard yard_tries=3 entry_rolls=[1] unplayable_six_rolls_again=true | red -, yellow -
        red rolls 6, and may roll again
        red rolls 2, and may roll again
        red rolls 6, and may roll again
        red has no tries left
        red rolls 2, no_legal_move
    """,
    "resigning between tries hands on three fresh ones": """
        standard yard_tries=3        | red -, green -, yellow -, blue -
        red rolls 1, and may roll again
        green resigns
        red has 2 tries left
        red resigns
        yellow has 3 tries left
    """,
    # Bouncing
    "a bounce counts back from home, and earns no bonus": """
        standard overshoot=bounce    | red 54 56, yellow -
        red rolls 5, moves 54        | red 53 56
        yellow rolls 1, no_legal_move
        red rolls 3, moves 53        | red 56 56
        red is to roll
    """,
    "a six bounces to the first cell of the home path, and earns its roll": """
        standard overshoot=bounce    | red 55, yellow -
        red rolls 6, moves 55, not - | red 51
        red is to roll
    """,
    "on the small board a bounce may not reach the track": """
        beads overshoot=bounce       | red 46 47 47 47, yellow -
        red rolls 6, no_legal_move
        yellow rolls 1, no_legal_move
        red rolls 5, moves 46        | red 43 47 47 47
    """,
    "on the small board a bounce can begin on the track": """
        beads overshoot=bounce       | red 42 47 47 47, yellow -
        red rolls 6, moves 42        | red 46 47 47 47
    """,
    "without sharing, a piece cannot bounce onto its own colour": """
        beads overshoot=bounce       | red 46 44 47 47, yellow -
        red rolls 4, no_legal_move
    """,
    "without sharing, a piece may bounce back to where it stood": """
        beads overshoot=bounce       | red 45, yellow -
        red rolls 4, moves 45
        yellow is to roll
    """,
    "with sharing, a piece bounces onto its own colour": """
        standard overshoot=bounce     | red 55 53, yellow -
        red rolls 4, moves 55, not 53 | red 53 53
    """,
    # Short games
    "a single piece wins alone": """
        standard pieces=1            | red 55, yellow 3
        red rolls 1, moves 55        | red 56
        red wins
        places: red 1
    """,
    "a quick game takes the winner's other pieces off, and no one else's": """
        standard pieces_to_win=2         | red 55 50 20, yellow 56 9
        red rolls 1, moves 55, not 50 20 | red 56 50 20
        red rolls 6, moves 50, not 20 -  | red 56 56
        red has finished
        red wins
    """,
    "a quick finisher's barrier leaves with it": """
        standard pieces_to_win=1 play_for_places=true blocks=barrier | red 55 20 20, green 5, blue -
        red rolls 1, moves 55, not 20                                | red 56
        green rolls 4, moves 5                                       | green 9
    """,
    "a seat that resigns a quick game loses its pieces at home too": """
        standard pieces=3 pieces_to_win=2 | red 56 55, yellow -
        red resigns                       | red -
        yellow wins
        places: yellow 1, red 2
    """,
    # Playing for places
    "play goes on past finishers until one seat is left": """
        standard pieces=1 play_for_places=true | red 50, green 10, yellow 55, blue 54
        red rolls 6, moves 50                  | red 56
        red has finished
        places: red 1
        green rolls 1, moves 10                | green 11
        yellow rolls 2, no_legal_move
        blue rolls 2, moves 54                 | blue 56
        green rolls 1, moves 11                | green 12
        yellow rolls 1, moves 55               | yellow 56
        red wins
        places: red 1, blue 2, yellow 3, green 4
    """,
    "of two seats playing for places, the other is second": """
        standard pieces=1 play_for_places=true | red 55, yellow -
        red rolls 1, moves 55                  | red 56
        red wins
        places: red 1, yellow 2
    """,
    "the first finisher wins, not the seat that outlasts the others": """
        standard pieces=1 play_for_places=true | red 55, green 1, yellow 1, blue 1
        blue resigns                           | blue -
        red rolls 1, moves 55                  | red 56
        places: red 1, blue 4
        green resigns                          | green -
        red wins
        places: red 1, yellow 2, green 3, blue 4
    """,
    "with no finisher, the seat that is left takes first place": """
        standard play_for_places=true | red -, green -, blue -
        green resigns
        red resigns
        blue wins
        places: blue 1, red 2, green 3
    """,
    # Teams
    "partners share a square, and are captured together": """
        standard teams=true blocks=barrier | red 27, green 15, yellow 4, blue -
        red rolls 3, moves 27              | red 30
        green rolls 2, moves 15            | green 17, red -, yellow -
    """,
    "a partner's barrier can be landed on and passed, but not by a rival": """
        standard teams=true blocks=barrier | red 24 27, green 15, yellow 4 4, blue -
        red rolls 6, moves 24, not 27 -    | red 30 27
        red rolls 4, moves 27, not 30      | red 30 31
        green rolls 4, no_legal_move
    """,
    "a shield covers the partner who stands with it": """
        standard teams=true blocks=shield | green 15, yellow 4 4, blue -, red 30
        green rolls 2, no_legal_move
    """,
    "without sharing, a partner bars even a safe square and the way in": """
        standard teams=true own_pieces_share=false | red 28, green -, yellow 8 26, blue -
        red rolls 6, no_legal_move
    """,
    "without sharing, a piece cannot land on its partner": """
        beads teams=true             | red 23, green -, yellow 4, blue -
        red rolls 3, no_legal_move
    """,
    "without sharing, partners' home paths are still their own": """
        beads teams=true             | red 43, green -, yellow 45, blue -
        red rolls 2, moves 43        | red 45
    """,
    "a team wins when both have finished, though a rival finished first": """
        standard teams=true pieces=1 | red 55, green 55, yellow 1, blue 54
        red rolls 1, moves 55        | red 56
        green rolls 1, moves 55      | green 56
        yellow rolls 1, moves 1      | yellow 2
        blue rolls 1, moves 54       | blue 55
        yellow rolls 1, moves 2      | yellow 3
        blue rolls 1, moves 55       | blue 56
        green and blue win
        places: green 1, blue 1, red 3, yellow 3
    """,
    "a team loses when either partner resigns": """
        standard teams=true          | red 9, green -, yellow 9, blue -
        yellow resigns               | yellow -
        green and blue win
        places: green 1, blue 1, red 3, yellow 4
    """,
    "a finisher loses with a partner who resigns": """
        standard teams=true pieces_to_win=1 | red 55 9, green -, yellow 9, blue -
        red rolls 1, moves 55, not 9        | red 56
        yellow resigns                      | yellow -
        green and blue win
        places: green 1, blue 1, red 3, yellow 4
    """,
}


@pytest.mark.parametrize("quarter_turns", range(4), ids=notation.COLORS[:4])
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
        "red has finished",
        "red has 3 tries left",
        "places: red 1",
    ],
)
def test_the_notation_notices_an_untrue_line(api, untrue):
    with pytest.raises(AssertionError):
        notation.play(api, f"standard | red 17, green 7 \n {untrue}")
