import secrets
from collections.abc import Sequence
from typing import NamedTuple

from ludo.accounts.audience import Audience
from ludo.accounts.credentials import digest
from ludo.accounts.players import Identity
from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.game import commands, seating
from ludo.game.decide import decide
from ludo.game.events import Event
from ludo.game.hosted import HostedGame
from ludo.game.seats import Seat
from ludo.store import documents, join_codes
from ludo.usecases import limits
from ludo.usecases.access import Access, audience_of
from ludo.usecases.accounts.lookup import admit_to_game, current_player, identity_of
from ludo.usecases.context import Context
from ludo.usecases.idempotency import one_body_a_key
from ludo.usecases.limits import Limit
from ludo.usecases.transaction import GameResult, GameTransaction, transact


class Newcomer(NamedTuple):
    identity: Identity
    name: str | None
    color: Color | None = None
    bots_after_ms: int | None = None


class Joined(NamedTuple):
    result: GameResult
    color: Color
    seat_token: str
    audience: Audience  # the holder of that token


def join(
    context: Context,
    join_code: str,
    name: str | None = None,
    color: Color | None = None,
    external_id: str | None = None,
    expected_version: int | None = None,
) -> Joined:
    newcomer = introduce(context, name, external_id)._replace(color=color)

    def change(tx: GameTransaction) -> GameResult:
        if was_sent_before:  # and yet is no repeat, so it may be a guess
            limits.check(context, Limit.WRONG_CODES)
        hosted = tx.game()
        app_id = Access(context, hosted).game.options.app_id
        admit_to_game(context, app_id)
        if context.account and context.app_id != app_id:
            detail = "That game is not of this credential's app. Join it with no credential."
            raise Refusal(Code.FORBIDDEN, detail)
        hosted.game.require_version(expected_version)
        result = seat(tx, hosted, newcomer)
        if hosted.game.options.listed and result.events:  # the lobby shows its code to everyone
            tx.charge_once(Limit.PUBLIC_JOINS)
        return result

    with one_body_a_key(context) as was_sent_before:
        ref = documents.game(_find(context, join_code, was_sent_before))
        return joined(context, transact(context, ref, change))


def introduce(context: Context, name: str | None, external_id: str | None) -> Newcomer:
    if external_id is not None:
        context.require_app()
        return Newcomer(identity_of(context, external_id), name)
    if player := current_player(context):
        return Newcomer(player.identity, name or player.name)
    return Newcomer(Identity(None, None), name)


def seat(
    tx: GameTransaction, hosted: HostedGame, newcomer: Newcomer, opening: Sequence[Event] = ()
) -> GameResult:
    """A player who is at the table already gets another token for the same seat.

    A game that is not stored yet comes with its `opening` events.
    """
    game, identity = hosted.game, newcomer.identity
    own = next((seat.color for seat in game.seats if identity.holds(seat)), None)
    command: commands.Command
    if own and not game.is_over:
        color, command = own, commands.Accept((own,))
    else:
        color = seating.open_seat(game, newcomer.color)
        bots_at = None if newcomer.bots_after_ms is None else tx.now + newcomer.bots_after_ms
        command = commands.Join(
            Seat(color, name=newcomer.name, bots_at=bots_at, **identity._asdict())
        )
    game, events = decide(game, hosted.dice, command, hosted.time(tx.now))
    before = None if opening else hosted
    return save_with_token(tx, before, hosted.with_game(game), color, [*opening, *events])


def save_with_token(
    tx: GameTransaction,
    before: HostedGame | None,
    after: HostedGame,
    color: Color,
    events: Sequence[Event] = (),
) -> GameResult:
    nonce = secrets.token_bytes(16)
    after = after.with_seat_token(color, digest(tx.context.mint("seat", nonce, color)))
    return tx.save_game(before, after, events, nonce=nonce, color=color)


def joined(context: Context, result: GameResult) -> Joined:
    hosted, color = result.value, result.receipt.color
    assert color
    token = context.mint("seat", result.receipt.nonce, color)
    audience = audience_of(context, hosted)._replace(colors=hosted.colors_held_by(digest(token)))
    return Joined(result, color, token, audience)


def _find(context: Context, typed: str, may_be_repeat: bool) -> str:
    if code := join_codes.tidy(typed):  # other text is no guess, since it could never be right
        if not may_be_repeat:
            # First: a guesser who was still told of a right code would not be slowed at all.
            limits.check(context, Limit.WRONG_CODES)
        if game_id := context.services.games.find(code):
            return game_id
        limits.charge(context, Limit.WRONG_CODES)
    raise Refusal(Code.NOT_FOUND, "No game has this join code. Check it with the host.")
