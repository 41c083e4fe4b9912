"""What holds for any roll in any position that the rules allow."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ludo.engine.color import COLORS
from ludo.engine.position import ImpossiblePosition
from tests.engine.matches import every_ruleset, match_of
from tests.engine.model import FIGURES

RULESETS = [rules for arm in FIGURES for rules in every_ruleset(arm)]
FACES = range(1, 7)


@st.composite
def matches(draw):
    """Crowded: the pieces on the track are all within a few squares."""
    rules = draw(st.sampled_from(RULESETS))
    figures = FIGURES[rules.arm_length]
    first = draw(st.integers(0, figures.track - 1))
    stretch = [(first + step) % figures.track for step in range(9)]
    pieces = {}
    for color in draw(st.permutations(COLORS))[: draw(st.integers(2, 4))]:
        route = figures.route(color)
        spots = [route[square] for square in stretch if square in route]
        spots += [-1, figures.last_track + 1, figures.home - 1, figures.home]
        pieces[color] = []
        for spot in draw(st.lists(st.sampled_from(spots), min_size=4, max_size=4)):
            try:
                match_of(rules, **pieces | {color: [*pieces[color], spot]})
            except ImpossiblePosition:
                spot = -1
            pieces[color].append(spot)
    match = match_of(rules, **pieces)
    assume(any(match.roll(die).turn.legal_moves for die in FACES))
    return match


@settings(max_examples=150)
@given(matches())
def test_a_move_changes_the_mover_and_its_captures_and_nothing_else(match):
    color = match.turn.color
    for rolled in map(match.roll, FACES):
        assert rolled.position == match.position
        for move in rolled.turn.legal_moves:
            after = rolled.move(move)
            changes = {
                (seat, piece): at
                for seat, pieces in after.position.seated()
                for piece, at in enumerate(pieces)
                if at != match.position.of(seat)[piece]
            }
            assert changes == {(color, move.piece): move.target} | dict.fromkeys(move.captures, -1)
            assert match.position.of(color)[move.piece] == move.origin < move.target
            assert color not in dict(move.captures)
            assert not (after.winners() and move.extra_roll)


@settings(max_examples=150)
@given(matches())
def test_no_colour_is_special(match):
    following = {color: color.clockwise()[1] for color in COLORS}
    pieces = {following[color]: at for color, at in match.position.seated()}
    turned = match_of(match.rules, **pieces).start_turn(following[match.turn.color])
    assert turned.next_color() == following[match.next_color()]
    for die in FACES:
        assert turned.roll(die).turn.legal_moves == tuple(
            move._replace(captures=tuple((following[c], piece) for c, piece in move.captures))
            for move in match.roll(die).turn.legal_moves
        )
