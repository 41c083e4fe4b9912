import pytest

from ludo.errors import Invalid
from ludo.game.commands import Roll
from tests.game.games import BEADS, STANDARD, PureGame, story

SEATS = ("yellow", "green", "red", "blue")  # in play order: yellow, blue, red, green


@pytest.mark.parametrize(("rules", "controls"), [(STANDARD, {}), (BEADS, {"position": {}})])
def test_the_first_seat_begins_unless_there_is_a_roll_off(rules, controls):
    table = PureGame(rules, SEATS, dice=[], **controls)
    assert story(table.log) == ["game_created", "game_started", "turn_started yellow"]


@pytest.mark.parametrize(
    ("rolls", "starter"),
    [
        ("yellow 2, blue 1, red 5, green 3", "red"),
        ("yellow 2, blue 2, red 2, green 3", "green"),
        ("yellow 3, blue 5, red 1, green 5, blue 1, green 2", "green"),
        ("yellow 6, blue 6, red 6, green 5, yellow 1, blue 4, red 4, blue 3, red 2", "blue"),
        ("yellow 1, blue 1, red 1, green 1, yellow 6, blue 1, red 1, green 1", "yellow"),
    ],
)
def test_those_tied_for_highest_roll_again(rolls, starter):
    rolls = rolls.split(", ")
    table = PureGame(BEADS, SEATS, dice=[int(roll[-1]) for roll in rolls])
    opening = [f"rolled_for_start {roll}" for roll in rolls]
    assert story(table.log[2:]) == [*opening, f"turn_started {starter}"]


def test_play_goes_on_clockwise_from_the_winner_of_the_roll_off():
    table = PureGame(BEADS, SEATS, dice=[1, 1, 6, 1, 2])
    assert table.game.turn.sixes == 0
    assert story(table.do(Roll(None))) == ["rolled red 2", "turn_passed red", "turn_started green"]


@pytest.mark.parametrize("dice", [[], [6], [4, 4], [4, 4, 6]])
def test_too_few_dice_for_the_roll_off_are_refused(dice):
    with pytest.raises(Invalid) as refusal:
        PureGame(BEADS, dice=dice)
    assert refusal.value.flaws[0].pointer == "#/test/dice"
