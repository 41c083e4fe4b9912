"""Hands of dice and larger boards, in the notation of `tests.support.notation`."""

import pytest

from tests.support import notation

CASES = {
    # Two dice
    "a 6 and a 3 enter and then move one piece": """
        standard dice=two                          | red -, yellow -
        red holds nothing
        red rolls 6+3
        red holds 6 3
        red plays 6 on -                           | red 0
        red holds 3
        red plays 3 on 0                           | red 3
        yellow is to roll
        yellow holds nothing
    """,
    "dice that add up to 6 do not enter": """
        standard dice=two                          | red -, yellow -
        red rolls 4+2, no_legal_move
        yellow holds nothing
    """,
    "two pieces take a die each, in any order": """
        standard dice=two                          | red 1 10, yellow -
        red rolls 2+5
        red plays 5 on 10, not 5 on 1, 2 on 1 or 10 | red 1 15
        red plays 2 on 1, not 2 on 15              | red 3 15
        yellow is to roll
    """,
    "a double below six is two moves and no more": """
        standard dice=two                          | red 1, yellow -
        red rolls 4+4
        red plays 4 on 1                           | red 5
        red holds 4
        red plays 4 on 5                           | red 9
        yellow is to roll
    """,
    "one order of the dice loses the second": """
        standard dice=two                          | red 51 54, yellow -
        red rolls 5+1
        red plays 1 on 51, not 1 on 54, 5 on 51; passes | red 52 54
        yellow is to roll
    """,
    "the other order plays both": """
        standard dice=two home_bonus=false         | red 51 54, yellow -
        red rolls 5+1
        red plays 5 on 51, not 1 on 51 or 54       | red 56 54
        red plays 1 on 54                          | red 56 55
        yellow is to roll
    """,
    "a capture with the first die earns a roll after the second": """
        standard dice=two                          | red 17, green 7
        red rolls 3+2
        red plays 3 on 17, not 2 on 17; owed a roll | red 20, green -
        red holds 2
        red plays 2 on 20; owed a roll             | red 22
        red is to roll
        red holds nothing
    """,
    "the other order jumps the rival": """
        standard dice=two                          | red 17, green 7
        red rolls 3+2
        red plays 2 on 17, not 3 on 17             | red 19
        red plays 3 on 19                          | red 22
        green is to roll
    """,
    "a double six that captures twice earns one roll": """
        standard dice=two pieces=2                 | red 10 56, green 3 9
        red rolls 6+6
        red plays 6 on 10; owed a roll             | red 16 56, green - 9
        red plays 6 on 16; owed a roll             | red 22 56, green -
        red rolls 1+2
        red plays 1 on 22, not 2 on 22             | red 23 56
        red plays 2 on 23                          | red 25 56
        green is to roll
    """,
    "an earned roll is taken when the rest of the hand is lost": """
        standard dice=two                          | red 54, yellow -
        red rolls 2+5
        red plays 2 on 54; owed a roll             | red 56
        red is to roll
        red holds nothing
    """,
    "half a double six still earns its roll": """
        standard dice=two pieces=1                 | red 47, yellow -
        red rolls 6+6
        red plays 6 on 47; owed a roll             | red 53
        red is to roll
    """,
    "a capture with the first die opens the home path for the second": """
        standard dice=two capture_to_go_home=true  | red 17 49, green 7
        red rolls 3+4
        red plays 3 on 17, not 3 on 49, 4 on 17 or 49; owed a roll | red 20 49, green -
        red plays 4 on 49, not 4 on 20; owed a roll | red 20 53
    """,
    "a piece cannot stop on a shield between its dice": """
        standard dice=two blocks=shield            | red 17, green 7 7
        red rolls 3+1
        red plays 1 on 17                          | red 18
        red plays 3 on 18                          | red 21
    """,
    "a seat that finishes loses the die in its hand": """
        standard dice=two pieces_to_win=1 play_for_places=true | red 54 10, green -, yellow -
        red rolls 2+5
        red plays 2 on 54, not 2 on 10, 5 on 10    | red 56
        red has finished
        green is to roll
        green holds nothing
    """,
    "a win with half a double six ends the game": """
        standard dice=two pieces=1                 | red 50, yellow -
        red rolls 6+6
        red plays 6 on 50                          | red 56
        red wins
    """,
    "a third double six is void, but not the moves before it": """
        standard dice=two pieces=1                 | red -, yellow -
        red rolls 6+6
        red plays 6 on -; owed a roll              | red 0
        red plays 6 on 0; owed a roll              | red 6
        red rolls 6+6
        red plays 6 on 6; owed a roll              | red 12
        red plays 6 on 12; owed a roll             | red 18
        red rolls 6+6, three_sixes
        yellow holds nothing
    """,
    "a single 6 after two double sixes is played": """
        standard dice=two pieces=1                 | red -, yellow -
        red rolls 6+6
        red plays 6 on -; owed a roll              | red 0
        red plays 6 on 0; owed a roll              | red 6
        red rolls 6+6
        red plays 6 on 6; owed a roll              | red 12
        red plays 6 on 12; owed a roll             | red 18
        red rolls 6+1
        red plays 6 on 18, not 1 on 18             | red 24
        red plays 1 on 24                          | red 25
        yellow is to roll
    """,
    "a double six that cannot be played ends the turn": """
        standard dice=two pieces=1                 | red 53, yellow -
        red rolls 6+6, no_legal_move
    """,
    "or rolls again, and counts towards three": """
        standard dice=two pieces=1 unplayable_six_rolls_again=true | red 53, yellow 53
        red rolls 6+6, and may roll again
        red holds nothing
        red rolls 6+6, and may roll again
        red rolls 6+6, three_sixes
        yellow rolls 6+5, no_legal_move
    """,
    "a hand of two is one try": """
        standard dice=two yard_tries=3             | red -, yellow -
        red rolls 1+2, and may roll again
        red has 2 tries left
        red rolls 3+3, and may roll again
        red rolls 5+1, no_legal_move
        yellow rolls 1+2, and may roll again
        yellow rolls 1+6
        yellow plays 6 on -                        | yellow 0
        yellow plays 1 on 0                        | yellow 1
        red has 3 tries left
    """,
    "a seat that resigns takes its hand with it": """
        standard dice=two                          | red 17, green 7, yellow -
        red rolls 3+2
        red plays 3 on 17, not 2 on 17; owed a roll | red 20, green -
        red resigns                                | red -
        green is to roll
        green holds nothing
    """,
    "a rival's resignation takes away the capture that a die offered": """
        standard dice=two                          | red 17, green 9, yellow -
        red rolls 3+2
        red plays 3 on 17, not 2 on 17             | red 20
        green resigns                              | green -
        red holds 2
        red plays 2 on 20                          | red 22
        yellow is to roll
    """,
    "but not a roll that was earned": """
        standard dice=two                          | red 17, green 7, yellow -
        red rolls 3+2
        red plays 3 on 17, not 2 on 17; owed a roll | red 20, green -
        green resigns
        red plays 2 on 20; owed a roll             | red 22
        red is to roll
    """,
    "a rival's resignation frees a die that its barrier stopped": """
        standard dice=two blocks=barrier           | red 17, green 7 7, yellow -
        red rolls 1+5
        green resigns                              | green -
        red plays 5 on 17, not 1 on 17             | red 22
    """,
    "the last round ends with the last hand": """
        points dice=two pieces=1 rounds=1          | red 1, yellow 53
        red rolls 1+2
        red plays 1 on 1, not 2 on 1               | red 2
        red plays 2 on 2                           | red 4
        yellow rolls 2+3
        yellow plays 2 on 53, not 3 on 53; passes  | yellow 55
        ended by points
        yellow wins
    """,
    # Stacked sixes
    "sixes are kept until another face comes, and earn no roll": """
        standard dice=stacked                      | red -, yellow -
        red rolls 6, and may roll again
        red holds 6
        red rolls 6, and may roll again
        red rolls 3
        red holds 6 6 3
        red plays 6 on -                           | red 0
        red plays 3 on 0, not 6 on 0 or -          | red 3
        red plays 6 on -, not 6 on 3               | red 3 0
        yellow is to roll
    """,
    "three stacked sixes void the whole hand": """
        standard dice=stacked                      | red 1, yellow -
        red rolls 6, and may roll again
        red rolls 6, and may roll again
        red rolls 6, three_sixes
        yellow holds nothing
    """,
    "sixes are counted afresh in an earned hand": """
        standard dice=stacked pieces=1             | red 17, green 7
        red rolls 6, and may roll again
        red rolls 6, and may roll again
        red rolls 3
        red plays 3 on 17, not 6 on 17; owed a roll | red 20, green -
        red plays 6 on 20; owed a roll             | red 26
        red plays 6 on 26; owed a roll             | red 32
        red rolls 6, and may roll again
        red holds 6
    """,
    "a 6 is stacked even if it cannot be played": """
        standard dice=stacked pieces=1             | red 53, yellow -
        red rolls 6, and may roll again
        red rolls 2
        red plays 2 on 53; passes                  | red 55
        yellow is to roll
    """,
    "a stack that cannot be played earns nothing": """
        standard dice=stacked pieces=1 unplayable_six_rolls_again=true | red 53, yellow -
        red rolls 6, and may roll again
        red rolls 5, no_legal_move
    """,
    "a whole stack is one try": """
        standard dice=stacked yard_tries=3 entry_rolls=[1] | red -, yellow -
        red rolls 6, and may roll again
        red has 3 tries left
        red rolls 2, and may roll again
        red has 2 tries left
        red holds nothing
    """,
    "a rival's resignation leaves a stack to be completed": """
        standard dice=stacked                      | red 1, green 7, yellow -
        red rolls 6, and may roll again
        green resigns                              | green -
        red is to roll
        red holds 6
    """,
    # Five and six arms
    "the home path follows the last track square of six arms": """
        standard arms=6                            | red 73, orange -
        red rolls 3, moves 73                      | red 76
        orange rolls 1, no_legal_move
        red rolls 6, moves 76, not -               | red 82
        the path was 77 78 79 80 81 82
    """,
    "a rival can be caught on its last track square, and not beyond": """
        standard arms=6                            | red 9 10, green 76 77
        red rolls 2, moves 9, not 10               | red 11 10, green - 77
        red rolls 2, moves 10, not 11              | red 11 12
        green is to roll
    """,
    "a piece goes round again on six arms": """
        standard arms=6 capture_to_go_home=true    | red 75, purple 75
        red rolls 4, moves 75                      | red 1
        the path was 76 -2 0 1
        purple rolls 2, moves 75                   | purple -2
    """,
    "and can be caught just behind its start": """
        standard arms=6 capture_to_go_home=true    | orange 10, red -2
        orange rolls 2, moves 10                   | orange 12, red -
        closed: red
    """,
    "the last arm has a star and a safe start": """
        standard arms=6                            | red 57 62, orange 73 0
        red rolls 3, moves 57, not 62              | red 60 62
        orange rolls 6, moves -, not 73 0          | orange 73 0 0
        orange rolls 1, moves 73, not 0            | orange 74 0 0
        red rolls 3, moves 62, not 60              | red 60 65
        orange is to roll
    """,
    "five arms have their home at 69": """
        standard arms=5 pieces=1                   | purple 63, red 68
        purple rolls 5, moves 63                   | purple 68
        red rolls 2, no_legal_move
        purple rolls 1, moves 68                   | purple 69
        purple wins
    """,
    "a round goes through all six seats, and home scores twice its progress": """
        standard arms=6 rounds=1 pieces=2 | purple 1 82, orange -, red -, green -, yellow -, blue 2
        purple rolls 1, moves 1                    | purple 2 82
        orange rolls 1, no_legal_move
        red rolls 1, no_legal_move
        green rolls 1, no_legal_move
        yellow rolls 1, no_legal_move
        blue rolls 1, moves 2                      | blue 3
        scores: purple 166, blue 3, orange 0, red 0, green 0, yellow 0
        places: purple 1, blue 2, orange 3, red 3, green 3, yellow 3
    """,
}


@pytest.mark.parametrize("arms_on", [0, 3])
@pytest.mark.parametrize("name", CASES)
def test_case(api, name, arms_on):
    notation.play(api, CASES[name], arms_on)


@pytest.mark.parametrize(
    "untrue",
    [
        "red holds 3",
        "red plays 2 on 17 | red 19",
        "red plays 3 on 17, not 2 on 17 | red 20, green -",
        "red plays 2 on 17, not 3 on 17; owed a roll | red 19",
        "red plays 2 on 17, not 3 on 17; passes | red 19",
        "red plays 2 on 17, not 3 on 17 or - | red 19",
    ],
)
def test_the_notation_notices_an_untrue_line_about_a_hand(api, untrue):
    with pytest.raises(AssertionError):
        notation.play(api, f"standard dice=two | red 17, green 7 \n red rolls 3+2 \n {untrue}")
