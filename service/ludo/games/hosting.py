"""A game's life as its host sees it: creating, editing, starting, aborting and deleting."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ludo.accounts.credentials import digest
from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.feed.model import DELETED
from ludo.game import commands, creation
from ludo.game.creation import Controls, GameRequest
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.events import Event
from ludo.game.fold import replay
from ludo.game.game import Game, Status
from ludo.game.options import Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.games.access import Access
from ludo.games.model import Grant, HostedGame
from ludo.games.play.usecases import act
from ludo.games.storage import join_codes
from ludo.pacing import paced
from ludo.players.lookup import person_to_seat
from ludo.players.model import Player
from ludo.results import recording
from ludo.store import documents, keys, limits
from ludo.store.idempotency import shard_for_new
from ludo.store.limits import Limit
from ludo.store.transaction import GameResult, GameTransaction, transact


class Created(NamedTuple):
    result: GameResult
    host_token: str
    seat_tokens: dict[Color, str]
    join_code: str | None


def create(context: Context, request: GameRequest) -> Created:
    request = request._replace(options=owned(context, request.options))
    context.admit()
    policy.require_for_game(context, request)
    if context.is_app:
        seats = [_for_known_player(context, seat, n) for n, seat in enumerate(request.seats)]
        request = request._replace(seats=seats)
    elif context.player:
        request = _with_player_seated(request, context.player)
    elif any(seat.player_id for seat in request.seats):
        context.require_app()
    ref, dice = new_game_ref(context), new_dice(request.controls)

    def change(tx: GameTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        game, events = creation.create(ref.name, request, dice, tx.now)
        return save_new_game(tx, game, events, dice, request.controls)

    return with_tokens(context, transact(context, ref, change))


def owned(context: Context, options: Options) -> Options:
    return replace(
        options, app_id=context.app_id, host_player_id=context.player.id if context.player else None
    )


def new_game_ref(context: Context) -> documents.Ref[HostedGame]:
    return documents.game(keys.new_game_id(shard_for_new(context)))


def new_dice(controls: Controls) -> Dice:
    return Dice.make(secrets.token_bytes(SECRET_BYTES), controls.seed, controls.dice)


def save_new_game(
    tx: GameTransaction,
    game: Game,
    events: Sequence[Event],
    dice: Dice,
    controls: Controls,
    imported: int = 0,
) -> GameResult:
    """With a token for its host, and one for each person's seat."""
    limits.charge_for_script(tx.context, controls.dice)
    mint, nonce = tx.context.mint, secrets.token_bytes(16)
    players = [seat.color for seat in game.seats if seat.has_player]
    creator, host_hash = _creator(game), digest(mint("host", nonce))
    seat_hashes = {color: digest(mint("seat", nonce, color)) for color in players}
    hosted = HostedGame(
        game,
        dice,
        host_hash,
        seat_hashes,
        join_code=join_code_for(game),
        manual_now=tx.now if controls.manual_clock else None,
        creator=creator,
        handed_to_host=tuple(c for c in players if c != creator and game.options.host_player_id),
        by_invitation=not game.open_seats and any(seat.invited for seat in game.seats),
    )
    # These outlive a revocation: a leaked key cannot get those of games that it did not create.
    grant = Grant(tx.context.grant(tx.now).at)
    hosted = hosted.with_grants(dict.fromkeys((host_hash, *seat_hashes.values()), grant))
    return tx.save_game(None, hosted, events, nonce=nonce, imported=imported)


def with_tokens(context: Context, result: GameResult) -> Created:
    # From the events, so that a retry gets the same however the seats have changed since.
    first = replay(paced(result.events)) if result.replayed else result.value.game
    nonce = result.receipt.nonce
    return Created(
        result,
        context.mint("host", nonce),
        {s.color: context.mint("seat", nonce, s.color) for s in first.seats if s.has_player},
        result.value.join_code if first.open_seats else None,
    )


def join_code_for(game: Game) -> str | None:
    """Even a game with no open seat needs one while it waits, since a player may leave it."""
    needs_one = game.status is Status.WAITING and not game.options.is_ranked_queue
    return join_codes.new_code(keys.shard_of(game.id)) if needs_one else None


def edit(
    context: Context,
    game_id: str,
    metadata: dict[str, str] | None = None,
    expected_version: int | None = None,
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        Access(context, hosted := tx.game()).require_host(
            None if metadata is None else Right.METADATA
        )
        hosted.game.require_version(expected_version)
        if metadata is None or metadata == hosted.metadata:
            return tx.save_game(hosted, hosted)
        limits.charge_for_metadata(context, metadata)
        return tx.save_game(hosted, replace(hosted, edited_metadata=metadata))

    return transact(context, documents.game(game_id), change)


def start(
    context: Context, game_id: str, open_seats: str, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        Access(context, tx.game()).require_right_to_start()
        return act(tx, commands.Start(with_bots=open_seats == "bots"), expected_version)

    return transact(context, documents.game(game_id), change)


def abort(context: Context, game_id: str, expected_version: int | None = None) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        (access := Access(context, tx.game())).require_right_to_end(Right.ABORT)
        return act(tx, commands.Abort(access.actor()), expected_version)

    return transact(context, documents.game(game_id), change)


def delete(context: Context, game_id: str) -> None:
    def change(tx: GameTransaction) -> GameResult:
        Access(context, hosted := tx.game(may_be_damaged=True)).require_right_to_end(Right.DELETE)
        recording.record_if_pending(context.services, hosted.game)
        return tx.delete_game(hosted, DELETED)

    transact(context, documents.game(game_id), change)


def _creator(game: Game) -> Color | None:
    host, humans = game.options.host_player_id, [s for s in game.seats if s.kind is SeatKind.HUMAN]
    return next((seat.color for seat in humans if host in (None, seat.player_id)), None)


def _for_known_player(context: Context, seat: SeatRequest, index: int) -> SeatRequest:
    identity, name, _ = person_to_seat(
        context, seat.external_id, seat.player_id, f"#/seats/{index}"
    )
    return seat._replace(name=seat.name or name, **identity._asdict())


def _with_player_seated(request: GameRequest, player: Player) -> GameRequest:
    """In the first human seat that is not kept for someone else."""
    seats = list(request.seats)
    for seat in seats:
        if seat.external_id not in (None, player.external_id) or seat.player_id not in (
            None,
            player.id,
        ):
            detail = "A player cannot seat others by external_id or player_id. Leave seats open."
            raise Refusal(Code.FORBIDDEN, detail)
    own = (n for n, seat in enumerate(seats) if seat.kind is SeatKind.HUMAN and not seat.invited)
    first = next(own, None)
    if first is not None:
        name = seats[first].name or player.name
        seats[first] = seats[first]._replace(
            name=name, player_id=player.id, external_id=player.external_id
        )
    return request._replace(seats=seats)
