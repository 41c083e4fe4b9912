"""What a seat can do."""

from ludo.game import commands
from ludo.game.hosted import HostedGame
from ludo.usecases import access
from ludo.usecases.access import SeatChoice
from ludo.usecases.acting import act
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome
from ludo.views.game import Audience


def roll(
    call: Call,
    game_id: str,
    seat: SeatChoice,
    salt: str | None = None,
    expected_version: int | None = None,
) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.Roll:
        return commands.Roll(access.seat_to_play(hosted.game, audience, seat), salt)

    return act(call, game_id, expected_version, command_for)


def move(
    call: Call, game_id: str, seat: SeatChoice, piece: int, expected_version: int | None = None
) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.MovePiece:
        return commands.MovePiece(access.seat_to_play(hosted.game, audience, seat), piece)

    return act(call, game_id, expected_version, command_for)


def resign(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.Resign:
        return commands.Resign(access.acting_seat(hosted.game, audience, seat))

    return act(call, game_id, expected_version, command_for)


def resume(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.Resume:
        return commands.Resume(access.acting_seat(hosted.game, audience, seat))

    return act(call, game_id, expected_version, command_for)
