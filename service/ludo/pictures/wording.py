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
from ludo.pictures.hand import LastHand
from ludo.pictures.scene import Scene

NAME_EMS = 8.5
MOST_IN_A_TIE = 5  # that the headline has room to list


def headline(scene: Scene) -> str:
    game, turn, first = scene.game, scene.turn, scene.first
    if len(first) > MOST_IN_A_TIE:
        return "Everyone ties!"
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
    if _is_between_two_dice(scene):
        return f"{_name(scene, turn.color)} is rolling"
    if not scene.movable:
        return f"{_name(scene, turn.color)} to roll"
    choices = _listed([str(piece + 1) for piece in scene.movable], "or")
    return f"{_name(scene, turn.color)} to move {choices}"


def recent_play(scene: Scene) -> list[str]:
    """The last move, and the last hand unless it is all played. Colours keep these short."""
    lines = [_move(scene, scene.moved)] if scene.moved else []
    if (hand := scene.rolled) and hand.unplayed:
        lines.append(f"{hand.color.title()} rolled {_roll(scene, hand)}")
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


def _roll(scene: Scene, hand: LastHand) -> str:
    if hand.passed is PassReason.THREE_SIXES:
        six = "double 6" if scene.game.match.rules.dice_a_roll == 2 else "6"
        return f"a third {six} and lost the turn"
    faces = _listed([str(face) for face in hand.faces], "and")
    if _is_between_two_dice(scene):
        return f"{faces}, the first of two dice"
    outcome = _outcome(scene, hand)
    return f"{faces}{',' * (len(hand.faces) > 1)} and {outcome}" if outcome else faces


def _outcome(scene: Scene, hand: LastHand) -> str | None:
    if hand.is_held and not scene.movable:
        return "rolls again before moving"
    if hand.unplayed == hand.faces:
        return "could not move" if hand.is_lost else None
    rest = [f"a {face}" for face in hand.unplayed]
    if hand.is_held:
        return f"has {_listed(rest, 'and')} left"
    return f"could not play {_listed(rest, 'or')}" if hand.is_lost else None


def _is_between_two_dice(scene: Scene) -> bool:
    """Only a past version can be."""
    turn, rules = scene.turn, scene.game.match.rules
    return bool(turn and turn.is_filling and not rules.stacks_sixes)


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
