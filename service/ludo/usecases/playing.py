"""What a seat can do."""

from ludo.game.commands import MovePiece, Resign, Resume, Roll
from ludo.usecases.access import SeatChoice
from ludo.usecases.acting import act
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome


def roll(
    call: Call,
    game_id: str,
    seat: SeatChoice,
    salt: str | None = None,
    expected_version: int | None = None,
) -> Outcome:
    return act(
        call, game_id, expected_version, lambda access: Roll(access.seat_to_play(seat), salt)
    )


def move(
    call: Call, game_id: str, seat: SeatChoice, piece: int, expected_version: int | None = None
) -> Outcome:
    return act(
        call, game_id, expected_version, lambda access: MovePiece(access.seat_to_play(seat), piece)
    )


def resign(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    return act(call, game_id, expected_version, lambda access: Resign(access.one_seat(seat)))


def resume(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    return act(call, game_id, expected_version, lambda access: Resume(access.one_seat(seat)))
