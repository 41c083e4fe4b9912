import pytest
from msgspec.structs import replace

from ludo.errors import Conflict
from ludo.game.commands import MovePiece, Roll
from tests.game.games import PureGame, story


def test_a_game_that_goes_nowhere_is_aborted_by_the_action_that_reaches_the_limit():
    table = PureGame(dice=[1] * 7000)
    while not table.game.is_over:
        before = table.game.version
        events = table.do(Roll(None))
    assert before < 20_000 <= before + len(events) - 1
    assert (table.game.status, events[-1].type) == ("aborted", "game_aborted")
    with pytest.raises(Conflict) as refusal:
        table.do(Roll(None))
    assert refusal.value.code == "game_not_active"


@pytest.mark.parametrize(("version", "status"), [(19_998, "active"), (19_999, "aborted")])
def test_the_limit_is_exact(version, status):
    table = PureGame(dice=[6])
    table.game = replace(table.game, version=version)
    table.do(Roll(None))
    assert table.game.status == status


def test_a_win_at_the_limit_stands():
    table = PureGame(dice=[1], position={"red": [55, 56, 56, 56]})
    table.do(Roll(None))
    table.game = replace(table.game, version=19_999)
    assert story(table.do(MovePiece(None, 0)))[-1] == "game_finished"
    assert (table.game.status, table.game.winners) == ("finished", ("red",))
