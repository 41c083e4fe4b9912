import pytest

from ludo.errors import Conflict
from ludo.game.commands import Roll
from ludo.game.dice import Dice
from tests.game.games import SECRET, PureGame


def rolls(dice, first, last):
    return [dice.roll(number) for number in range(first, last + 1) if dice.can_roll(number)]


def test_a_script_ignores_the_salt():
    dice = Dice.make(SECRET, script=[3])
    assert {dice.roll(1, str(salt)) for salt in range(20)} == {3}


@pytest.mark.parametrize("script", [[], [6, 3, 1]])
def test_with_no_seed_the_script_is_all_there_is(script):
    assert rolls(Dice.make(SECRET, script=script), 1, 20) == script


@pytest.mark.parametrize("seed", ["", "ludo"])
def test_after_the_script_a_seed_goes_on_at_the_current_roll_number(seed):
    stream = rolls(Dice.make(SECRET, seed), 4, 20)
    assert len(stream) == 17
    assert rolls(Dice.make(bytes(32), seed, [6, 3, 1]), 1, 20) == [6, 3, 1, *stream]


def test_more_dice_queue_behind_those_not_yet_rolled():
    dice = Dice.make(SECRET, script=[1, 2, 3]).extended(1, [4]).extended(2, [5, 6])
    assert rolls(dice, 3, 20) == [3, 4, 5, 6]


def test_dice_added_after_the_script_ran_out_come_next():
    dice = Dice.make(SECRET, "ludo", [1])
    assert rolls(dice.extended(5, [2, 2, 2]), 6, 20) == [2, 2, 2, *rolls(dice, 9, 20)]


def test_a_game_with_no_dice_left_waits_for_more():
    table = PureGame(dice=[2])
    table.do(Roll(None))
    with pytest.raises(Conflict) as refusal:
        table.do(Roll(None))
    assert (refusal.value.code, refusal.value.version) == ("dice_exhausted", len(table.log))
    table.dice = table.dice.extended(table.game.rolls, [5])
    rolled = table.do(Roll(None))[0]
    assert (rolled.color, rolled.die, rolled.scripted) == ("yellow", 5, True)
