from ludo.game.dice import Dice
from ludo.game.events import Event
from ludo.game.fold import apply
from ludo.game.game import Game


class Draft:
    """A decision in the making: its events so far, and the game as they leave it."""

    def __init__(self, game: Game, dice: Dice, now: int) -> None:
        self.game = game
        self.dice = dice
        self.now = now
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.game = apply(self.game, event)
