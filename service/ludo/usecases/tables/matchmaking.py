"""A pool has at most one waiting game: the commit that opens one checks that the pool is empty."""

import json
import secrets
from dataclasses import fields

from ludo.accounts.credentials import digest
from ludo.accounts.feed import EXPIRED
from ludo.engine.rules import STANDARD, Rules
from ludo.errors import Invalid
from ludo.game import creation
from ludo.game.creation import GameRequest
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.game.options import PUBLIC_CLOCK, Clock, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.store import documents, keys
from ludo.usecases.context import Context
from ludo.usecases.hosting import join_code_for
from ludo.usecases.idempotency import one_body_a_key
from ludo.usecases.limits import Limit
from ludo.usecases.tables import joining
from ludo.usecases.tables.joining import Joined
from ludo.usecases.transaction import GameResult, GameTransaction, LostRace, transact


def find_table(
    context: Context,
    seat_count: int,
    rules: Rules = STANDARD,
    clock: Clock = PUBLIC_CLOCK,
    pool: str = "",
    name: str | None = None,
    external_id: str | None = None,
    bots_after_seconds: float | None = None,
) -> Joined:
    context.admit()
    if seat_count < rules.fewest_seats:
        raise Invalid("#/seat_count", "Teams need four seats.")
    newcomer = joining.introduce(context, name, external_id)
    if bots_after_seconds is not None:
        newcomer = newcomer._replace(bots_after_ms=round(bots_after_seconds * 1000))
    pool_id = _pool_id(context.app_id, seat_count, rules, clock, pool)
    shard = keys.shard_for(pool_id)
    options = Options(clock=clock, app_id=context.app_id, pool_id=pool_id.hex())
    request = GameRequest(rules, [SeatRequest(kind=SeatKind.OPEN)] * seat_count, options)
    game_id = keys.new_game_id(shard)

    def change(tx: GameTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        if hosted := _waiting_game(tx, shard, pool_id.hex()):
            return joining.seat(tx, hosted, newcomer)
        dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
        game, events = creation.create(game_id, request, dice, tx.now)
        hostless = HostedGame(game, dice, b"", {}, join_code=join_code_for(game))
        return joining.seat(tx, hostless, newcomer, opening=events)

    with one_body_a_key(context):
        return joining.joined(context, transact(context, documents.game(game_id), change))


def _waiting_game(tx: GameTransaction, shard: int, pool_id: str) -> HostedGame | None:
    if (waiting := tx.context.services.games.waiting_in(shard, pool_id)) is None:
        return None
    tx.now, hosted, _, _ = waiting  # the later time, so that no event is older than the one before
    if hosted is None or hosted.game.status is not Status.WAITING:
        raise LostRace
    if hosted.expires_at <= tx.now:
        tx.delete_game(hosted, EXPIRED)
        tx.commit()
        return None
    return hosted


def _pool_id(app_id: str | None, seat_count: int, rules: Rules, clock: Clock, pool: str) -> bytes:
    """By what differs from `standard`, so that a release that adds an option keeps its pools."""
    options = {field.name: getattr(rules, field.name) for field in fields(rules)}
    house_rules = {
        name: value for name, value in options.items() if value != getattr(STANDARD, name)
    }
    timing = [clock.seconds, clock.max_timeouts, clock.then]
    return digest(json.dumps([app_id, seat_count, house_rules, timing, pool], sort_keys=True))
