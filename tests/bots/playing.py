"""Games between bots, on the engine alone."""

from ludo.bots import choose
from tests.engine.matches import handed_on


def play_out(match, levels, random):
    """The finished match. `levels` is by colour."""
    while not match.winners():
        match = match.roll(random.randint(1, 6))
        if match.turn.legal_moves:
            move = choose(levels[match.turn.color], match, random.getrandbits(64))
            assert move in match.turn.legal_moves
            match = match.move(move)
        match = handed_on(match)
    return match
