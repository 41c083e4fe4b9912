"""Looks one move ahead, and asks the network about each position that can be reached."""

from collections.abc import Sequence

from ludo.bots.hard.network import View, network_for
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.moves import Move
from ludo.engine.rules import Preset


def values(preset: Preset, match: Match, moves: Sequence[Move]) -> list[float]:
    """For each move, the mover's chance to win. In teams: how far ahead the team then is."""
    color, rules = match.current_turn.color, match.rules
    outcomes = [match.move(move) for move in moves]
    if any(color in outcome.finished for outcome in outcomes):
        # Only one piece is left to move, so this is the only move.
        return [1.0] * len(moves)
    network, views = network_for(preset), [view_of(outcome) for outcome in outcomes]
    if not rules.teams:
        return list(network.chances(views)[:, color.quarter].tolist())
    # A team needs both its players home, so the partner's score counts as much as one's own.
    playing = [other.quarter for other in COLORS if match.is_playing(other)]
    signs = [1 if (quarter - color.quarter) % 2 == 0 else -1 for quarter in playing]
    return list((network.scores(views, teams=True)[:, playing] * signs).sum(axis=1).tolist())


def view_of(match: Match) -> View:
    turn = match.current_turn
    roller = match.next_color() if turn.over else turn.color
    order = [color for color in roller.clockwise() if match.is_playing(color)]
    # A piece at home takes no part, so it can stand for any that is not in the game.
    home = (match.rules.board.home,) * 4
    return View(
        pieces=[
            (match.position.of(color) + home)[:4] if color in order else home for color in COLORS
        ],
        waits=[order.index(color) if color in order else -1 for color in COLORS],
        sixes=0 if turn.over or not match.rules.three_sixes_forfeit else turn.sixes,
    )
