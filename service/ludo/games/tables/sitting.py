"""What every way to a seat has in common."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from ludo.context import Context
from ludo.engine.color import Color
from ludo.game import commands
from ludo.game.events import Event
from ludo.game.seats import Seat
from ludo.games.access import audience_of, grant_for
from ludo.games.advancing import advance
from ludo.games.audience import Audience
from ludo.games.messages import SeatTaken
from ludo.games.model import HostedGame, Person
from ludo.games.searches import before_taking_seat
from ludo.games.transaction import GameResult, GameTransaction
from ludo.store.keys import digest
from ludo.store.limits import Limit


class Joined(NamedTuple):
    result: GameResult
    color: Color
    seat_token: str
    audience: Audience  # the holder of that token


def sit(
    tx: GameTransaction,
    hosted: HostedGame,
    color: Color,
    person: Person,
    bots_at: int | None = None,
) -> tuple[HostedGame, list[Event]]:
    game = hosted.game
    hosted, entry = before_taking_seat(hosted, person.player_id).entering(person)
    if person.player_id:
        tx.send(SeatTaken(game.id, tx.now, person.player_id, game.options.queue))
    seat = Seat(color, person=entry, bots_at=bots_at)
    return advance(hosted, commands.Join(seat), hosted.time(tx.now))


def charge_for_seat(tx: GameTransaction) -> None:
    """Each leaves events or a receipt in Redis, and a seat can be left and taken without end."""
    if not tx.context.is_app:
        tx.charge_once(Limit.JOINS)


def save_with_token(
    tx: GameTransaction,
    before: HostedGame | None,
    after: HostedGame,
    color: Color,
    events: Sequence[Event] = (),
    **given: Any,
) -> GameResult:
    """`given` is for the receipt."""
    nonce = secrets.token_bytes(16)
    token_hash = digest(tx.context.mint("seat", nonce, color))
    after = after.with_seat_token(color, token_hash)
    after = after.with_grants({token_hash: grant_for(tx.context, tx.now)})
    return tx.save_game(before, after, events, nonce=nonce, color=color, **given)


def joined(context: Context, result: GameResult) -> Joined:
    hosted, color, nonce = result.value, result.receipt.color, result.receipt.nonce
    assert color
    token = context.mint("seat", nonce, color) if nonce else context.credential or ""
    audience = audience_of(context, hosted)._replace(colors=hosted.colors_held_by(digest(token)))
    return Joined(result, color, token, audience)
