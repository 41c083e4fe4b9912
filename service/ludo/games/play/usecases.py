from ludo.context import Context
from ludo.errors import Code
from ludo.game import timing
from ludo.game.commands import Command, Leave, MovePiece, Proceed, Resign, Resume, Roll
from ludo.games.access import Access, SeatChoice
from ludo.games.play import faults
from ludo.games.transaction import GameResult, GameTransaction, transact


def roll(
    context: Context,
    game_id: str,
    seat: SeatChoice,
    salt: str | None = None,
    expected_version: int | None = None,
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        color = Access(context, tx.game()).seat_to_play(seat)
        return act(tx, Roll(color, salt), expected_version)

    return faults.meet_if_repeated(context, transact(context, game_id, change))


def move(
    context: Context,
    game_id: str,
    seat: SeatChoice,
    piece: int,
    die: int | None = None,
    expected_version: int | None = None,
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        color = Access(context, tx.game()).seat_to_play(seat)
        return act(tx, MovePiece(color, piece, die), expected_version)

    return faults.meet_if_repeated(context, transact(context, game_id, change))


def resign(
    context: Context, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        (access := Access(context, tx.game())).refuse_former_search(seat)
        color = access.one_seat(seat)
        return act(tx, Resign(color, access.actor(color)), expected_version)

    return transact(context, game_id, change)


def leave(
    context: Context, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        (access := Access(context, tx.game())).refuse_former_search(seat)
        return act(tx, Leave(access.one_seat(seat)), expected_version)

    return transact(context, game_id, change)


def resume(
    context: Context, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        color = (access := Access(context, tx.game())).one_seat(seat)
        access.refuse_banned([color])
        return act(tx, Resume(color), expected_version)

    return transact(context, game_id, change)


def act(tx: GameTransaction, command: Command, expected_version: int | None) -> GameResult:
    """Applies a command, after any timeout that is overdue: a late timer must change no outcome."""
    hosted = tx.game()
    if timing.is_overdue(hosted.game, hosted.dice, hosted.time(tx.now)):
        if isinstance(command, Roll | MovePiece):
            tx.is_too_late |= command.color in (None, hosted.game.match.current_turn.color)
        hosted = tx.apply(hosted, Proceed()).value
        tx.commit()  # by itself, so that the timeout stands even if the command is refused
    if tx.is_too_late:
        detail = "Time ran out before this arrived. Fetch the game to see what followed."
        raise hosted.game.conflict(Code.VERSION_CONFLICT, detail)
    hosted.game.require_version(expected_version)
    if hosted.faults and isinstance(command, Roll | MovePiece):
        raise faults.meet(tx, hosted, command)
    return tx.apply(hosted, command)
