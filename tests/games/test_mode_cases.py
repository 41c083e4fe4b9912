"""Laps, rounds and scores, in the notation of `tests.support.notation`."""

import pytest

from tests.support import notation

CASES = {
    # Going round again
    "a closed seat goes round again": """
        quick                        | red 49, yellow 3
        closed: red yellow
        red rolls 4, moves 49        | red 1
        the path was 50 -2 0 1
    """,
    "and on the small board": """
        quick arm_length=5           | red 41, yellow 3
        red rolls 4, moves 41        | red 1
        the path was 42 -2 0 1
    """,
    "a piece stops on -2 and goes on to 0": """
        quick                        | red 50, yellow 3
        red rolls 1, moves 50        | red -2
        yellow rolls 1, moves 3      | yellow 4
        red rolls 2, moves -2        | red 1
        the path was 0 1
    """,
    "a capture on -2 opens the path, but not for that lap": """
        quick                        | red 48, yellow 25 3
        red rolls 3, moves 48        | red -2, yellow - 3
        closed: yellow
        red rolls 2, moves -2        | red 1
    """,
    "a piece on -2 is captured": """
        quick                        | yellow 22, red -2
        yellow rolls 3, moves 22     | yellow 25, red -
        closed: red
    """,
    "a pair on -2 is a shield": """
        quick blocks=shield          | yellow 22 3, red -2 -2
        yellow rolls 3, moves 3      | yellow 22 6
    """,
    "a barrier on the mover's own -2 bars its lap": """
        quick blocks=barrier         | red 49, yellow 25 25
        red rolls 4, no_legal_move
    """,
    "that barrier does not bar an open path": """
        quick blocks=barrier home_open=["red"] | red 49, yellow 25 25
        red rolls 4, moves 49        | red 53
    """,
    "an own piece on -2 holds the square without sharing": """
        beads capture_to_go_home=true | red 41 -2, yellow 3
        red rolls 2, moves -2        | red 41 1
    """,
    "and so does a partner's": """
        beads capture_to_go_home=true teams=true | red 18 2, green -, yellow -2, blue -
        red rolls 3, moves 2         | red 18 5
    """,
    "a path that opens with a piece at its mouth and one past it": """
        quick                        | red 50 -2 14, green 4 30
        red rolls 3, moves 14, not 50 -2 | red 50 -2 17, green - 30
        red rolls 2, moves 50, not -2 17 | red 52 -2 17
        green rolls 1, moves 30      | green - 31
        red rolls 1, moves -2, not 52 17 | red 52 0 17
    """,
    "the path stays open when the captor is captured": """
        quick                        | red 14, green 4 0
        red rolls 3, moves 14        | red 17, green - 0
        red rolls 1, moves 17        | red 18
        green rolls 5, moves 0       | green - 5, red -
        closed: none
    """,
    "a capture opens the partner's path": """
        quick teams=true             | red 14, green 4, yellow 49, blue 3
        red rolls 3, moves 14        | red 17, green -
        closed: green blue
    """,
    "a piece on its home path has opened it, and the first home wins": """
        quick                        | red 53 49, yellow 3
        closed: yellow
        red rolls 3, moves 53, not 49 | red 56
        red wins
        ended by home
    """,
    "a piece on -2 is on its way, so there is one try": """
        quick yard_tries=3           | red -2, yellow 3
        red has no tries left
    """,
    # Points
    "a captured piece goes to its start, and loses its points": """
        points                       | red 14 0 0 56, green 4 4 9 0
        scores: red 126, green 17
        red rolls 3, moves 14, not 0 | red 17 0 0 56, green 0 0 9 0
        scores: red 129, green 9
    """,
    "the yard scores 0, and -2 one more than the last track square": """
        quick rounds=5               | red -2 -, yellow 50 52
        scores: red 51, yellow 102
    """,
    "the last round is played to its end, extra rolls and all": """
        points pieces=1 rounds=2     | red 5, yellow 1
        red rolls 2, moves 5         | red 7
        round 1
        yellow rolls 1, moves 1      | yellow 2
        round 2
        red rolls 2, moves 7         | red 9
        yellow rolls 6, moves 2      | yellow 8
        yellow rolls 2, moves 8      | yellow 10
        yellow wins
        ended by points
        places: yellow 1, red 2
    """,
    "a turn that passes ends the game too": """
        standard rounds=1            | red 5, yellow -
        red rolls 2, moves 5         | red 7
        yellow rolls 3, no_legal_move
        red wins
    """,
    "getting home wins at once, even in the last round": """
        quick rounds=1               | red 55, yellow 52 53 54
        red rolls 1, moves 55        | red 56
        red wins
        ended by home
        places: red 1
    """,
    "the seat that began resigns, and rounds still turn at its place": """
        points pieces=1 rounds=2     | red 30, green 1, blue 2
        red rolls 1, moves 30        | red 31
        red resigns                  | red -
        green rolls 1, moves 1       | green 2
        blue rolls 1, moves 2        | blue 3
        round 2
        green rolls 3, moves 2       | green 5
        round 2
        blue rolls 1, moves 3        | blue 4
        green wins
        places: green 1, blue 2, red 3
    """,
    "the last to play resigns, which ends the round": """
        points pieces=1 rounds=1     | red 3, green 1, blue 40
        red rolls 1, moves 3         | red 4
        green rolls 1, moves 1       | green 2
        blue resigns                 | blue -
        red wins
        ended by points
    """,
    "one who is left alone wins by resignation": """
        points pieces=1 rounds=1     | red 3, blue 40
        red rolls 1, moves 3         | red 4
        blue resigns                 | blue -
        ended by resignation
    """,
    "equal scores share a place and the win": """
        points pieces=1 rounds=1     | red 3, green 1, yellow 1, blue 1
        red rolls 1, moves 3         | red 4
        green rolls 2, moves 1       | green 3
        yellow rolls 3, moves 1      | yellow 4
        blue rolls 2, moves 1        | blue 3
        red and yellow win
        places: red 1, yellow 1, green 3, blue 3
    """,
    "a finisher stays ahead of higher scores": """
        standard pieces_to_win=1 play_for_places=true rounds=1 | red 55, green 53 52 51, blue 4
        red rolls 1, moves 55        | red 56
        green rolls 4, moves 51, not 52 | green 53 52 55
        blue rolls 1, moves 4        | blue 5
        scores: red 112, green 160, blue 5
        red wins
        places: red 1, green 2, blue 3
    """,
    # Teams
    "partners' scores are added": """
        points pieces=1 rounds=1 teams=true | red 30, green 19, yellow 1, blue 19
        red rolls 1, moves 30        | red 31
        green rolls 1, moves 19      | green 20
        yellow rolls 1, moves 1      | yellow 2
        blue rolls 1, moves 19       | blue 20
        green and blue win
        places: green 1, blue 1, red 3, yellow 3
    """,
    "teams tie": """
        points pieces=1 rounds=1 teams=true | red 3, green 2, yellow 1, blue 2
        red rolls 1, moves 3         | red 4
        green rolls 1, moves 2       | green 3
        yellow rolls 1, moves 1      | yellow 2
        blue rolls 1, moves 2        | blue 3
        red and green and yellow and blue win
    """,
    "a partner plays a finisher's turns, in its place in the round": """
        points pieces=1 rounds=2 teams=true partner_plays_on=true | red 55,green 1,yellow 1,blue 1
        red rolls 1, moves 55        | red 56
        green rolls 1, moves 1       | green 2
        yellow rolls 1, moves 1      | yellow 2
        blue rolls 1, moves 1        | blue 2
        round 2
        yellow rolls 1, moves 2      | yellow 3
        green rolls 1, moves 2       | green 3
        yellow rolls 1, moves 3      | yellow 4
        blue rolls 1, moves 2        | blue 3
        red and yellow win
    """,
}


@pytest.mark.parametrize("quarter_turns", [0, 3], ids=["red", "blue"])
@pytest.mark.parametrize("name", CASES)
def test_case(api, name, quarter_turns):
    notation.play(api, CASES[name], quarter_turns)


@pytest.mark.parametrize(
    "untrue", ["closed: red", "scores: red 4, green 8", "round 2", "the path was 5"]
)
def test_the_notation_notices_an_untrue_line(api, untrue):
    with pytest.raises(AssertionError):
        notation.play(
            api, f"quick rounds=3 | red 3, green 7\nred rolls 1, moves 3 | red 4\n{untrue}"
        )
