"""What an app can do for a seat whose player is lost."""

from ludo.engine.color import Color
from ludo.game import commands
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.store.games import Loaded
from ludo.usecases import ledger
from ludo.usecases.access import Access
from ludo.usecases.acting import act
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome, Update
from ludo.usecases.tables import joining
from ludo.usecases.tables.joining import Joined


def replace_token(
    call: Call, game_id: str, color: str, expected_version: int | None = None
) -> Joined:
    def plan(loaded: Loaded) -> Update:
        hosted = ledger.existing(loaded)
        seat = hosted.game.seat(_apps_seat(Access(call, hosted), color))
        hosted.game.require_version(expected_version)
        if not seat.has_player:
            raise Invalid(
                "#/color", f"Only a person's seat has a token, and this one is {seat.kind}."
            )
        update = Update(hosted, hosted.without_seat_tokens(seat.color))
        return joining.with_new_token(call, update, seat.color)

    return joining.joined(call, ledger.transact(call, game_id, plan))


def hand_to_bot(
    call: Call, game_id: str, color: str, expected_version: int | None = None
) -> Outcome:
    return act(
        call,
        game_id,
        expected_version,
        lambda access: commands.HandToBot(_apps_seat(access, color)),
    )


def _apps_seat(access: Access, color: str) -> Color:
    access.require_app()
    if (word := color.strip().lower()) not in access.game.colors:
        raise Refusal(Code.NOT_FOUND, f"This game's seats are {', '.join(access.game.colors)}.")
    return Color(word)
