"""What an app has forbidden to its players."""

from collections.abc import Iterable

from ludo.apps.model import Right
from ludo.apps.storage import find_app, live_app
from ludo.context import Context
from ludo.errors import Code, Reason, Refusal
from ludo.game.creation import GameRequest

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
    app = find_app(context.services, app_id)
    return app is None or right in app.players_may


def shows_player_ids(context: Context) -> bool:
    """Whether the caller may learn the ids of their opponents."""
    app = None if context.is_app else find_app(context.services, context.app_id)
    return context.is_app or bool(app and app.public_players)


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


def admit_to_game(context: Context, app_id: str | None) -> None:
    """For a newcomer or a rematch, where the app behind the caller is the game's."""
    if context.services.settings.require_app:
        context.require_admission(app_id if app_id and live_app(context.services, app_id) else None)
