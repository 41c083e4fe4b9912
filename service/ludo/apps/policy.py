"""What an app has forbidden to its players."""

from collections.abc import Iterable

from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Reason, Refusal
from ludo.game.creation import GameRequest
from ludo.game.game import Game
from ludo.game.options import Options
from ludo.players.model import Identity

DEEDS = {
    Right.CREATE: "create games",
    Right.TEST: "use test games",
    Right.METADATA: "set metadata",
    Right.ABORT: "abort games",
    Right.DELETE: "delete games",
    Right.MATCHMAKE: "use matchmaking without a queue",
    Right.RENAME: "choose a name or a profile",
}


def allows(context: Context, app_id: str | None, right: Right) -> bool:
    app = context.services.accounts.app(app_id)
    return app is None or right in app.players_may


def require_in_app(context: Context, app_id: str | None, right: Right) -> None:
    if not allows(context, app_id, right):
        detail = f"This app does not let its players {DEEDS[right]}: players_may lacks {right}."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)


def require(context: Context, right: Right) -> None:
    if context.player:
        require_in_app(context, context.app_id, right)


def require_for_names(context: Context, names: Iterable[str | None]) -> None:
    """A player's own name is no choice, so a client may always send it."""
    if context.player and any(name not in (None, "", context.player.name) for name in names):
        require(context, Right.RENAME)


def require_for_seat_name(context: Context, game: Game, color: Color, name: str | None) -> None:
    """A player's seat token may name their seat only if they could."""
    if name and not context.account and not (seat := game.seat(color)).name and any(seat.ids):
        require_in_app(context, game.options.app_id, Right.RENAME)


def require_for_game(context: Context, request: GameRequest) -> None:
    require(context, Right.CREATE)
    require_for_names(context, (seat.name for seat in request.seats))
    if request.options.is_test:
        require(context, Right.TEST)
    if request.options.metadata:
        require(context, Right.METADATA)
    if request.options.ladder:
        require_for_ladder(context)


def require_for_ladder(context: Context) -> None:
    if not context.is_app:
        detail = "Only an app's key, or one of its queues, can put a game on a ladder."
        raise Refusal(Code.FORBIDDEN, detail)


def require_player_on_ladder(options: Options, joining: Identity) -> None:
    """One seat that is nobody's would leave the whole game unrated."""
    if options.ladder and not any(joining):
        detail = (
            "This game is on a ladder, which only players can join. "
            "Send a player token, or the app key with an external_id or a player_id."
        )
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
