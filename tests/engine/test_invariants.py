"""What holds for any roll in any position that the rules allow."""

from itertools import product
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ludo.engine.position import ImpossiblePosition
from tests.engine.matches import match_of, rolled, some_rules, some_seats
from tests.engine.model import FIGURES

FACES = range(1, 7)


@st.composite
def matches(draw):
    """Crowded: the pieces on the track are all within a few squares."""
    random = Random(draw(st.integers()))
    rules = some_rules(random)
    figures = FIGURES[rules.arms, rules.arm_length]
    first = random.randrange(figures.track)
    stretch = [(first + step) % figures.track for step in range(9)]
    pieces = {}
    for color in some_seats(rules, random):
        route = figures.route(color, laps=True)
        spots = [route[square] for square in stretch]
        spots += [
            -1,
            *random.choice([[], [figures.last_track + 1, figures.home - 1, figures.home]]),
        ]
        pieces[color] = []
        for spot in random.choices(spots, k=rules.pieces):
            try:
                match_of(rules, **pieces | {color: [*pieces[color], spot]})
            except ImpossiblePosition:
                spot = -1
            pieces[color].append(spot)
    match = match_of(rules, **pieces)
    assume(any(moves_of(match, hand) for hand in hands(rules)))
    return match


def hands(rules):
    """Each face comes up in one at least."""
    if rules.dice == "two":
        return [(1, 2), (4, 3), (6, 5), (3, 3), (6, 6)]
    if rules.dice == "stacked":
        return [(1,), (2,), (3,), (6, 4), (6, 6, 5)]
    return list(product(FACES))


@settings(max_examples=150)
@given(matches())
def test_a_move_changes_only_the_mover_its_captures_and_a_finisher_s_spare_pieces(match):
    rules, color, home = match.rules, match.turn.color, match.rules.board.home
    for before in (rolled(match, *hand) for hand in hands(rules)):
        assert before.position == match.position
        for move in before.turn.legal_moves:
            after = before.move(move)
            expected = {seat: list(pieces) for seat, pieces in match.position.seated()}
            assert expected[color][move.piece] == move.origin
            expected[color][move.piece] = move.target
            for rival, piece in move.captures:
                assert rival not in rules.side(color)
                expected[rival][piece] = 0 if rules.captured_to == "start" else -1
            if after.finished:
                expected[color] = [at if at == home else -1 for at in expected[color]]
                assert expected[color].count(home) == rules.pieces_to_win
                assert not move.extra_roll
            assert {seat: list(pieces) for seat, pieces in after.position.seated()} == expected
            turns_back = home in move.path if match.is_home_open(color) else -2 in move.path
            assert move.target > move.origin or turns_back
            assert match.is_home_open(color) or max(move.path) <= rules.board.last_track


@settings(max_examples=150)
@given(matches())
def test_no_colour_is_special(match):
    colors = match.rules.board.colors
    following = dict(zip(colors, colors[1:] + colors[:1], strict=True))
    seated = [color for color in match.turn.color.clockwise() if match.position.of(color)]
    turned = match_of(match.rules, **{following[c]: match.position.of(c) for c in seated})
    assert turned.next_color() == following[match.next_color()]
    for hand in hands(match.rules):
        assert [move._replace(captures=set(move.captures)) for move in moves_of(turned, hand)] == [
            move._replace(captures={(following[rival], piece) for rival, piece in move.captures})
            for move in moves_of(match, hand)
        ]


def moves_of(match, hand):
    return rolled(match, *hand).turn.legal_moves
