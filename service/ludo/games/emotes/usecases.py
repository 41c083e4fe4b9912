"""Short texts that a seat shows to whoever is listening. Each must be on the app's list."""

import unicodedata
from collections.abc import Sequence

from ludo.apps.model import DEFAULT_EMOTES
from ludo.apps.storage import find_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.games import costs
from ludo.games.access import Access, SeatChoice
from ludo.games.storage import notifications, reading
from ludo.games.transaction import GameResult, GameTransaction, transact

VARIATION_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))


def list_emotes(context: Context, game_id: str | None = None) -> Sequence[str]:
    if game_id is not None:
        return _of_app(
            context, reading.read(context.services.database, game_id).hosted.game.options.app_id
        )
    if context.credential and not context.has_account:
        detail = "Only its own game knows a seat or host token. Add ?game_id=, or send no token."
        raise Refusal(Code.UNAUTHORIZED, detail)
    return _of_app(context, context.app_id)


def send(context: Context, game_id: str, seat: SeatChoice, emote: str) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        color = Access(context, hosted := tx.game()).one_seat(seat)
        listed = {_plain(text): text for text in _of_app(context, hosted.game.options.app_id)}
        if (text := listed.get(_plain(emote))) is None:
            raise Invalid("#/emote", "This is not one of those that GET /v1/emotes lists.")
        costs.charge_for_emote(context, game_id, color)
        notifications.stage_emote(tx.writes, game_id, color, text)
        return tx.save_game(hosted, hosted)

    return transact(context, game_id, change)


def _of_app(context: Context, app_id: str | None) -> Sequence[str]:
    return app.emotes if (app := find_app(context.services, app_id)) else DEFAULT_EMOTES


def _plain(text: str) -> str:
    """Keyboards differ in how they spell one emoji or accent."""
    return unicodedata.normalize("NFC", text.strip().translate(VARIATION_SELECTORS))
