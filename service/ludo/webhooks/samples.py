"""A made-up event, sent on request so that an app can try its receiver."""

import secrets
from collections.abc import Collection
from contextlib import closing
from math import ceil

from msgspec.structs import replace

from ludo.context import Context
from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.errors import Invalid, RateLimited
from ludo.feed.model import DELETED, EXPIRED, PLAYER_TYPES, FeedItem, Notice
from ludo.game.commands import MovePiece, Roll
from ludo.game.creation import Controls, GameRequest, create
from ludo.game.decide import decide
from ludo.game.dice import Dice
from ludo.game.game import Origin
from ludo.game.options import Options
from ludo.game.seats import SeatRequest
from ludo.games.feed_items import invitation_item, items_for, removal_item
from ludo.games.model import HostedGame, Person
from ludo.players.feed_items import player_item
from ludo.players.model import Player
from ludo.store import allowances, keys, limits
from ludo.store.keys import digest
from ludo.store.limits import Limit
from ludo.webhooks import message, usecases
from ludo.webhooks.http_client import HttpClient
from ludo.webhooks.model import Attempt
from ludo.webhooks.slots import Slots
from ludo.webhooks.storage import DeliveryStore

# Red is one step from winning.
GAME = GameRequest(
    Rules.resolve(pieces=1),
    (SeatRequest(),) * 2,
    Options(is_test=True),
    Controls(position={Color.RED: [55]}),
)

_slots = Slots()


def send(context: Context, webhook_id: str) -> tuple[Attempt, bool]:
    """Also returns whether this was a repeat. Whatever the answer, the webhook stays as it is."""
    webhook, services = usecases.get(context, webhook_id), context.services
    seed = digest(f"sample {(context.receipt_id or secrets.token_bytes(16)).hex()}")
    message_id = f"msg_{seed.hex()}"
    for earlier in DeliveryStore(services).attempts(webhook.id) if context.receipt_id else ():
        if earlier.message_id == message_id:
            return earlier, True
    if webhook.disabled:
        raise Invalid("#", "This webhook is disabled, by a 410 or a revocation. Create a new one.")
    limits.charge(context, Limit.CREATING)
    now = services.database.now()
    item = _item(keys.id_from("game", seed), now, webhook.event_types or ())
    with _slots.take(webhook.id) as wait_ms:
        if wait_ms:
            cause = "Earlier samples are still waiting for this receiver."
            raise RateLimited(cause, 1, "samples", webhook.id)
        settings = services.settings
        longest = ceil(settings.webhook_timeout_seconds)
        if allowances.spend(services.database, message_id, 1, 1, 1, seconds=longest):
            cause = "This very request is still waiting for the receiver."
            raise RateLimited(cause, 1, "samples", webhook.id)
        client = HttpClient(webhook.url, settings.webhook_allow, settings.webhook_timeout_seconds)
        with closing(client):
            attempt, _ = message.send(client, webhook.secret, message_id, item, now)
    DeliveryStore(services).note_attempts(webhook.id, [attempt])
    return attempt, False


def _item(game_id: str, now: int, wanted: Collection[str]) -> FeedItem:
    """The first of a wanted type, from a very short game's last event back. Else that event."""
    dice = Dice.make(b"", "sample", [1])
    game, events = create(game_id, GAME, dice, now)
    for command in (Roll(Color.RED), MovePiece(Color.RED, 0)):
        game, more = decide(game, dice, command, now)
        events += more
    hosted = HostedGame(game, dice, Origin.APP, (Person(),) * len(game.seats))
    played = list(items_for(None, hosted, events))[::-1]
    others = [removal_item(hosted, Notice(why, now)) for why in (EXPIRED, DELETED)]
    others.append(invitation_item(hosted, game.seats[0], now))
    nobody = Player(game_id.replace("game", "player", 1), now)
    others += (replace(player_item(kind, nobody, now), is_test=True) for kind in PLAYER_TYPES)
    return next((item for item in played + others if item.what.type in wanted), played[0])
