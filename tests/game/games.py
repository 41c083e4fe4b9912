"""A game played by `decide` alone, with no service around it."""

from ludo.engine.color import Color
from ludo.engine.rules import Preset, Rules
from ludo.game.creation import Controls, GameRequest, create
from ludo.game.decide import decide
from ludo.game.dice import Dice
from ludo.game.options import Options
from ludo.game.seats import SeatRequest

SECRET = bytes(range(32))
STANDARD, BEADS = Rules(), Rules.resolve(Preset.BEADS)


class PureGame:
    def __init__(self, rules=STANDARD, seats=("red", "yellow"), auto_move=False, **controls):
        if "position" in controls:
            controls["position"] = {Color(c): at for c, at in controls["position"].items()}
        request = GameRequest(
            rules,
            [SeatRequest(Color(color)) for color in seats],
            Options(auto_move=auto_move),
            Controls(**controls),
        )
        self.dice = Dice.make(SECRET, request.controls.seed, request.controls.dice)
        self.game, self.log = create("game", request, self.dice, now=0)
        self.names = {}  # by place in the roster

    def name_at(self, seat):
        return self.names.get(seat.person)

    def do(self, command):
        """The events that the command caused."""
        self.game, events = decide(self.game, self.dice, command, now=len(self.log))
        self.log += events
        return events


def story(events):
    """Events in brief, such as "rolled red 3"."""
    fields = ("type", "color", "die")
    return [" ".join(str(getattr(e, f)) for f in fields if hasattr(e, f)) for e in events]
