from msgspec.structs import replace

from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, Refusal
from ludo.game import commands
from ludo.game.seats import SeatKind
from ludo.games.access import Access
from ludo.games.advancing import advance
from ludo.games.play.usecases import act
from ludo.games.tables import sitting
from ludo.games.tables.sitting import Joined
from ludo.games.transaction import GameResult, GameTransaction, transact


def replace_token(
    context: Context, game_id: str, color: str, expected_version: int | None = None
) -> Joined:
    def change(tx: GameTransaction) -> GameResult:
        hosted = tx.game()
        seat = hosted.game.seat(_apps_seat(Access(context, hosted), color))
        hosted.game.require_version(expected_version)
        if not seat.has_player:
            raise Invalid(
                "#/color", f"Only a person's seat has a token, and this one is {seat.kind}."
            )
        return sitting.save_with_token(
            tx, hosted, hosted.with_seat_tokens(seat.color, b""), seat.color
        )

    return sitting.joined(context, transact(context, game_id, change))


def hand_to_bot(
    context: Context, game_id: str, color: str, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        seat = _apps_seat(Access(context, tx.game()), color)
        return act(tx, commands.HandToBot(seat), expected_version)

    return transact(context, game_id, change)


def remove_person(
    context: Context, game_id: str, color: str, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        access = Access(context, hosted := tx.game())
        access.require_host()
        seat = hosted.game.seat(_seat_named(access, color))
        hosted.game.require_version(expected_version)
        hosted.game.require_waiting()
        if seat.kind is SeatKind.BOT:
            raise Invalid("#/color", "Only a person can be removed, and this seat is a bot's.")
        after, events = advance(hosted, commands.Leave(seat.color), hosted.time(tx.now))
        removed = tuple(dict.fromkeys((*hosted.removed, seat.color)))
        return tx.save_game(hosted, replace(after, removed=removed), events)

    return transact(context, game_id, change)


def _apps_seat(access: Access, color: str) -> Color:
    access.require_app()
    return _seat_named(access, color)


def _seat_named(access: Access, color: str) -> Color:
    if (word := color.strip().lower()) not in access.game.colors:
        raise Refusal(Code.NOT_FOUND, f"This game's seats are {', '.join(access.game.colors)}.")
    return Color(word)
