"""A game's life as its host sees it: creating, editing, starting, aborting and deleting."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.feed.model import DELETED
from ludo.game import commands, creation
from ludo.game.creation import Controls, GameRequest
from ludo.game.dice import Dice
from ludo.game.events import Event
from ludo.game.fold import replay
from ludo.game.game import Game, Origin, Status
from ludo.game.seats import SeatKind, refuse_repeats
from ludo.games import costs, people
from ludo.games.access import Access, grant_for
from ludo.games.model import Grant, HostedGame, Person
from ludo.games.play.usecases import act
from ludo.games.storage import join_codes
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.pacing import paced
from ludo.players.model import Player
from ludo.store import keys
from ludo.store.idempotency import shard_for_new
from ludo.store.keys import digest
from ludo.store.limits import Limit


class Created(NamedTuple):
    result: GameResult
    host_token: str
    seat_tokens: dict[Color, str]
    join_code: str | None


def create(context: Context, request: GameRequest, roster: Sequence[Person]) -> Created:
    """The roster has an entry for each of the request's seats."""
    options = request.options.with_stalling_limits(len(request.seats))
    request = request._replace(options=replace(options, app_id=context.app_id))
    context.admit()
    policy.require_for_game(context, request)
    if context.is_app:
        roster = [people.named_by_app(context, p, f"#/seats/{n}") for n, p in enumerate(roster)]
    elif context.player:
        roster = _with_player_seated(request, roster, context.player)
    elif any(person.player_id for person in roster):
        context.require_app()
    game_id = new_game_id(context)

    def change(tx: GameTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        refuse_repeats("external_id", [person.external_id for person in roster])
        refuse_repeats("player_id", [person.player_id for person in roster])
        dice = new_dice(tx, request.controls)
        game, events = creation.create(game_id, request, dice, tx.now)
        enrolled = [people.enrolled(context, person) for person in roster]
        return save_new_game(tx, game, events, enrolled, dice, request.controls)

    return with_tokens(context, transact(context, game_id, change))


def new_game_id(context: Context) -> str:
    return keys.new_id("game", shard_for_new(context))


def new_dice(tx: GameTransaction, controls: Controls) -> Dice:
    secret = tx.services.chance.dice_secret(tx.writes, "created")
    return Dice.make(secret, controls.seed, controls.dice)


def save_new_game(
    tx: GameTransaction,
    game: Game,
    events: Sequence[Event],
    roster: Sequence[Person],
    dice: Dice,
    controls: Controls,
    imported: int = 0,
) -> GameResult:
    """With a token for its host, and one for each person's seat."""
    costs.charge_for_script(tx.context, controls.dice)
    mint, nonce = tx.context.mint, secrets.token_bytes(16)
    players = [seat.color for seat in game.seats if seat.has_player]
    host = tx.context.player.id if tx.context.player else None
    seat_hashes = {color: digest(mint("seat", nonce, color)) for color in players}
    hosted = HostedGame(
        game,
        dice,
        Origin.PLAYER if host else Origin.APP,
        tuple(roster),
        host,
        host_hash := digest(mint("host", nonce)),
        seat_hashes,
        join_code=join_code_for(game),
        manual_now=tx.now if controls.manual_clock else None,
        by_invitation=not game.open_seats and any(seat.invited for seat in game.seats),
    )
    humans = (seat.color for seat in game.seats if seat.kind is SeatKind.HUMAN)
    creator = next(iter(hosted.colors_of(host)) if host else humans, None)
    handed = tuple(color for color in players if host and color != creator)
    hosted = replace(hosted, creator=creator, handed_to_host=handed)
    # These outlive a revocation: a leaked key cannot get those of games that it did not create.
    grant = Grant(grant_for(tx.context, tx.now).at)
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
        costs.charge_for_metadata(context, metadata)
        return tx.save_game(hosted, replace(hosted, edited_metadata=metadata))

    return transact(context, game_id, change)


def start(
    context: Context, game_id: str, open_seats: str, expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        Access(context, tx.game()).require_right_to_start()
        return act(tx, commands.Start(with_bots=open_seats == "bots"), expected_version)

    return transact(context, game_id, change)


def abort(context: Context, game_id: str, expected_version: int | None = None) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        (access := Access(context, tx.game())).require_right_to_end(Right.ABORT)
        return act(tx, commands.Abort(access.actor()), expected_version)

    return transact(context, game_id, change)


def delete(context: Context, game_id: str) -> None:
    def change(tx: GameTransaction) -> GameResult:
        Access(context, hosted := tx.game(may_be_damaged=True)).require_right_to_end(Right.DELETE)
        return tx.delete_game(hosted, DELETED)

    transact(context, game_id, change)


def _with_player_seated(
    request: GameRequest, roster: Sequence[Person], player: Player
) -> Sequence[Person]:
    """In the first human seat that is not kept for someone else."""
    for person in roster:
        is_own = person.player_id in (None, player.id)
        if not is_own or person.external_id not in (None, player.external_id):
            detail = "A player cannot seat others by external_id or player_id. Leave seats open."
            raise Refusal(Code.FORBIDDEN, detail)
    own = (n for n, s in enumerate(request.seats) if s.kind is SeatKind.HUMAN and not s.invited)
    first = next(own, None)
    return [
        Person.of(player, person.name)
        if n == first or person.player_id or person.external_id
        else person
        for n, person in enumerate(roster)
    ]
