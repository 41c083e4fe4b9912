"""The steps of play. Each checks that it may happen, then adds all that the rules make of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.engine.moves import Move, is_forced
from ludo.engine.rules import Opening
from ludo.engine.turn import Turn
from ludo.errors import Code, Conflict, Invalid
from ludo.game import events
from ludo.game.draft import Draft
from ludo.game.events import Actor, EndReason
from ludo.game.game import MAX_EVENTS, Game, Status


def start_if_ready(draft: Draft) -> None:
    game = draft.game
    if game.status is Status.WAITING and not any(seat.is_vacant for seat in game.seats):
        start(draft)


def start(draft: Draft) -> None:
    draft.add(events.GameStarted(draft.now))
    game = draft.game
    if _finish_if_won(draft, EndReason.NO_SHOW):
        return
    contenders: Sequence[Color] = tuple(filter(game.match.is_playing, game.colors))
    if game.match.rules.opening is Opening.ROLL_OFF and not game.skips_opening:
        while len(contenders) > 1:
            faces = {color: _throw(draft, events.RolledForStart, color) for color in contenders}
            contenders = [color for color in contenders if faces[color] == max(faces.values())]
    draft.add(events.TurnStarted(draft.now, contenders[0]))


def roll(draft: Draft, color: Color | None, salt: str | None = None) -> None:
    turn = turn_of(draft.game, color)
    if turn.legal_moves:
        has = "has yet to play" if draft.game.match.rules.has_hands else "has rolled"
        detail = f"{turn.color} {has} {_faces(turn.hand, 'and')}. Move {_movable(turn)}."
        raise draft.game.conflict(Code.MOVE_EXPECTED, detail)
    if salt is not None and draft.game.service_is_to_play:
        raise Invalid("#/salt", "The service sends no salt when it rolls for a seat.")
    for _ in range(draft.game.match.rules.dice_a_roll):
        _throw(draft, events.Rolled, turn.color, salt)
    _carry_on(draft)


def move(draft: Draft, color: Color | None, piece: int, die: int | None = None) -> None:
    turn = turn_of(draft.game, color)
    draft.add(events.Moved(draft.now, turn.color, _chosen_move(draft.game, turn, piece, die)))
    if turn.color in draft.game.match.finished:
        draft.add(events.SeatFinished(draft.now, turn.color))
    _carry_on(draft)


def resign(draft: Draft, color: Color, by: Actor | None) -> None:
    draft.game.require_playing(color)
    draft.add(events.SeatResigned(draft.now, color, by))
    _carry_on(draft, EndReason.TIMEOUT if by is Actor.CLOCK else EndReason.RESIGNATION)


def abort(draft: Draft, by: Actor | None, reason: EndReason = EndReason.ABORTED) -> None:
    draft.game.require_not_over()
    draft.add(events.GameAborted(draft.now, by, reason))


def void(draft: Draft) -> None:
    game = draft.game
    if not game.is_over:
        raise game.conflict(Code.GAME_NOT_OVER, "The game is not over. Abort it instead.")
    if game.status is Status.ABORTED:
        detail = "The game was aborted, so its outcomes are void already. Nothing needs doing."
        raise game.conflict(Code.GAME_NOT_ACTIVE, detail)
    if not game.is_voided:
        draft.add(events.GameVoided(draft.now))


def call_last_round(draft: Draft) -> None:
    game = draft.game
    game.require_active()
    if game.ends_at is None or game.last_round_called_at is not None:
        raise game.conflict(Code.GAME_NOT_ACTIVE, "No time limit is running.")
    draft.add(events.LastRound(draft.now))


def follow_through(draft: Draft) -> None:
    """What any step leads to with no choice made: the start, forced moves, or the event limit."""
    start_if_ready(draft)
    while (
        draft.game.options.auto_move and (turn := draft.game.turn) and is_forced(turn.legal_moves)
    ):
        move(draft, turn.color, turn.legal_moves[0].piece)
    if draft.game.version >= MAX_EVENTS and not draft.game.is_over:
        abort(draft, Actor.SERVICE, EndReason.EVENT_LIMIT)


def check_piece(game: Game, piece: int) -> None:
    if piece >= (count := game.match.rules.pieces):
        raise Invalid("#/piece", f"Pieces in this game are numbered from 0 to {count - 1}.")


def turn_of(game: Game, color: Color | None) -> Turn:
    game.require_active()
    turn = game.match.current_turn
    if color not in (None, turn.color):
        advice = "Wait for your turn" if game.match.is_playing(color) else "You are out of play"
        raise game.conflict(Code.NOT_YOUR_TURN, f"{turn.color} is to play, not {color}. {advice}.")
    return turn


def _throw(
    draft: Draft,
    kind: type[events.Rolled | events.RolledForStart],
    color: Color,
    salt: str | None = None,
) -> int:
    dice, number = draft.dice, draft.game.rolls + 1
    if not dice.can_roll(number):
        detail = "The scripted dice have run out. Add more with POST /v1/games/{id}/test/dice."
        # The action may have thrown other dice already, and they are not kept.
        raise Conflict(Code.DICE_EXHAUSTED, detail, draft.game.version - len(draft.events))
    event = kind(draft.now, color, dice.roll(number, salt), salt, dice.is_scripted(number))
    if isinstance(event, events.Rolled) and draft.game.options.clock and dice.refilled_at:
        event = replace(event, paused_ms=max(dice.refilled_at - draft.game.waiting_since, 0))
    draft.add(event)
    return event.die


def _carry_on(draft: Draft, reason: EndReason = EndReason.HOME) -> None:
    """Ends the game or the turn, if the last step did."""
    match = draft.game.match
    turn = match.current_turn
    if turn.passed:
        draft.add(events.TurnPassed(draft.now, turn.color, turn.passed))
    if not _finish_if_won(draft, reason) and turn.over:
        draft.add(events.TurnStarted(draft.now, match.next_color()))


def _finish_if_won(draft: Draft, reason: EndReason) -> bool:
    match = draft.game.match
    if winners := match.winners():
        in_play_order = (c for c in draft.game.colors if c in winners and c not in match.resigned)
        reason = EndReason.POINTS if match.is_decided_on_points() else reason
        draft.add(events.GameFinished(draft.now, tuple(in_play_order), reason))
    return bool(winners)


def _chosen_move(game: Game, turn: Turn, piece: int, die: int | None) -> Move:
    if not turn.legal_moves:
        lacks = "has not finished rolling" if turn.hand else "has no die to play"
        raise game.conflict(Code.ROLL_EXPECTED, f"{turn.color} {lacks}. Roll first.")
    if len(moves := turn.moves_of(piece, die)) == 1:
        return moves[0]
    if moves:
        faces = _faces([turn.die_of(move) for move in moves], "or")
        raise Invalid("#/die", f"Piece {piece} can move with {faces}. Send one as die.")
    if die and die not in turn.hand:
        fault = f"{turn.color} has {_faces(turn.hand, 'and')} to play, and no {die}"
    else:
        fault = f"Piece {piece} cannot move with {_faces([die] if die else turn.hand, 'or')}"
    raise game.conflict(Code.ILLEGAL_MOVE, f"{fault}. Move {_movable(turn)}.")


def _faces(dice: Sequence[int], conjunction: str) -> str:
    return f" {conjunction} ".join(f"a {die}" for die in dice)


def _movable(turn: Turn) -> str:
    by_die: dict[int | None, list[str]] = {}
    for move in turn.legal_moves:
        by_die.setdefault(move.die, []).append(str(move.piece))
    return ", or ".join(
        f"piece {' or '.join(pieces)}{f' with the {die}' if die else ''}"
        for die, pieces in by_die.items()
    )
