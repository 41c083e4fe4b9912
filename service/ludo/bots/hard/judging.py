"""Looks one move ahead, and asks the network about each position that can be reached."""

from collections.abc import Sequence
from math import inf

from ludo.bots.hard.network import network_for
from ludo.bots.hard.view import view_of
from ludo.engine.color import COLORS, Color
from ludo.engine.match import Match
from ludo.engine.moves import Move
from ludo.engine.rules import Preset

A_POINT = 1e-9  # so that a game that is decided is still ended with the best score


def values(preset: Preset, match: Match, moves: Sequence[Move]) -> list[float]:
    """For each move, the mover's chance to win. In teams: how far ahead the team then is."""
    color = match.current_turn.color
    outcomes = [match.move(move) for move in moves]
    known = [_known_value(outcome, color) for outcome in outcomes]
    unknown = [outcome for outcome, value in zip(outcomes, known, strict=True) if value is None]
    estimates = iter(_estimates(preset, match, unknown) if unknown else ())
    return [next(estimates) if value is None else value for value in known]


def _known_value(outcome: Match, color: Color) -> float | None:
    if color in outcome.finished:
        return inf if outcome.rules.teams else 1.0
    if outcome.rules.teams or not outcome.is_decided_on_points():
        return None
    winners = outcome.winners()
    return (color in winners) / len(winners) + A_POINT * outcome.score(color)


def _estimates(preset: Preset, match: Match, outcomes: Sequence[Match]) -> list[float]:
    color = match.current_turn.color
    network, views = network_for(preset), [view_of(preset, outcome) for outcome in outcomes]
    if not match.rules.teams:
        return list(network.chances(views)[:, color.quarter].tolist())
    # A team needs both its players home, so the partner's score counts as much as one's own.
    playing = [other.quarter for other in COLORS if match.is_playing(other)]
    signs = [1 if (quarter - color.quarter) % 2 == 0 else -1 for quarter in playing]
    return list((network.scores(views, teams=True)[:, playing] * signs).sum(axis=1).tolist())
