from random import Random

import pytest

from ludo.game.commands import Abort, MovePiece, Resign, Roll
from ludo.game.fold import replay
from tests.engine.matches import some_rules, some_seats
from tests.game.games import PureGame


def some_command(game, random):
    if random.random() < 0.002:
        return Resign(random.choice([c for c in game.colors if game.match.is_playing(c)]))
    if game.turn.legal_moves:
        move = random.choice(game.turn.legal_moves)
        return MovePiece(game.turn.color, move.piece, move.die)
    return Roll(game.turn.color, random.choice([None, "pepper"]))


@pytest.mark.parametrize("seed", range(60))
def test_a_game_ends_and_its_log_alone_gives_it_as_it_stood_after_any_action(seed):
    random = Random(f"replay {seed}")
    rules = some_rules(random)
    seats = some_seats(rules, random)
    table = PureGame(rules, seats, auto_move=random.random() < 0.5, seed=str(seed))
    states = [table.game]
    while not table.game.is_over:
        table.do(some_command(table.game, random))
        states.append(table.game)
    assert (table.game.status, table.game.version) == ("finished", len(table.log))
    for state in [states[0], *random.choices(states, k=3), states[-1]]:
        assert replay(table.log[: state.version]) == state
    check_standings(table.game, table.log)


def check_standings(game, log):
    """Places and winners agree with the order in which the log has seats leave."""
    rules, places = game.match.rules, game.match.places()
    finished = [event.color for event in log if event.type == "seat_finished"]
    resigned = [event.color for event in log if event.type == "seat_resigned"]
    every_place = list(range(1, len(game.seats) + 1))
    assert [places[color] for color in resigned] == every_place[::-1][: len(resigned)]
    if game.end_reason == "points":
        assert set(places) == set(game.colors)
        assert set(game.winners) == {color for color in places if places[color] == 1}
        assert rules.teams or [places[color] for color in finished] == every_place[: len(finished)]
        return
    assert [places[color] for color in finished] == every_place[: len(finished)]
    if rules.play_for_places:
        assert sorted(places.values()) == every_place
    if rules.teams:
        one, other = game.winners
        assert other == rules.board.opposite(one)
        assert {one, other}.isdisjoint(resigned) if resigned else finished[-1] in game.winners
    else:
        assert [places[color] for color in game.winners] == [1]


def test_an_aborted_game_replays():
    table = PureGame(dice=[6])
    table.do(Roll(None))
    table.do(Abort())
    assert (table.game.status, replay(table.log)) == ("aborted", table.game)


def test_a_log_must_begin_at_the_creation():
    with pytest.raises(ValueError, match="game_created"):
        replay(PureGame().log[1:])
