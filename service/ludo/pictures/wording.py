"""The picture in words: its caption, and its text alternative."""

from collections.abc import Sequence
from itertools import groupby

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.turn import PassReason
from ludo.game.events import EndReason, Moved
from ludo.game.game import Status
from ludo.pictures import names
from ludo.pictures.direction import isolated
from ludo.pictures.scene import Scene

NAME_EMS = 8.5


def headline(scene: Scene) -> str:
    game, turn, first = scene.game, scene.turn, scene.first
    if len(first) > 2:
        return f"{_listed([color.value for color in first], 'and').capitalize()} tie!"
    if first:
        winners = " and ".join(_name(scene, color) for color in first)
        verb = "tie" if scene.results[first[0]].tied else "wins" if len(first) == 1 else "win"
        got_home = set(first) <= set(game.match.finished)
        on_points = game.end_reason is EndReason.POINTS and not got_home
        return f"{winners} {verb}{' on points' * on_points}!"
    if game.is_voided:
        return "The game was voided"
    if game.status is Status.FINISHED:
        return "Everyone left, so nobody wins"
    if game.status is Status.ABORTED:
        return "The game was aborted"
    if game.status is Status.WAITING:
        return "Waiting for players"
    if turn is None:
        return "The turn is over" if game.turn else "The game begins"
    if not scene.movable:
        return f"{_name(scene, turn.color)} to roll"
    choices = _listed([str(piece + 1) for piece in scene.movable], "or")
    return f"{_name(scene, turn.color)} to move {choices}"


def recent_play(scene: Scene) -> list[str]:
    """The last move, and the last roll unless that move played it. Colours keep these short."""
    lines = [_move(scene, scene.moved)] if scene.moved else []
    if rolled := scene.rolled:
        roll = f"{rolled.color.title()} rolled {rolled.die}"
        if scene.passed and scene.passed.reason is PassReason.THREE_SIXES:
            lines.append(f"{rolled.color.title()} rolled a third 6 and lost the turn")
        elif scene.passed:
            lines.append(f"{roll} and could not move")
        elif not scene.roll_is_played:
            lines.append(roll)
    return lines


def standing(scene: Scene) -> list[str]:
    """What the picture shows of a limit and of closed home paths."""
    match, colors, lines = scene.game.match, scene.game.colors, []
    if match.keeps_score and match.round:
        points = ", ".join(f"{color} {match.score(color)}" for color in colors)
        lines.append(f"Round {match.round.number}{', the last' * match.round.is_last}: {points}")
    if closed := scene.closed:
        lines.append(f"Home is closed to {_listed(closed, 'and')}")
    return lines


def _move(scene: Scene, moved: Moved) -> str:
    move, home = moved.move, scene.game.match.rules.board.home
    who, piece, steps = moved.color.title(), f"piece {move.piece + 1}", len(move.path)
    if move.origin == YARD:
        told = f"{who} brought {piece} out"
    elif move.target == home:
        told = f"{who} brought {piece} home"
    else:
        told = f"{who} moved {piece} by {steps}"
    victims = [
        f"{color} {', '.join(str(capture.piece + 1) for capture in captures)}"
        for color, captures in groupby(move.captures, lambda capture: capture.color)
    ]
    return f"{told}, capturing {_listed(victims, 'and')}" if victims else told


def _name(scene: Scene, color: Color) -> str:
    return isolated(names.shortened(scene.names[color], NAME_EMS, scene.fonts))


def _listed(items: Sequence[str], conjunction: str) -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last
