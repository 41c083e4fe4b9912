"""A pool has at most one waiting game: the commit that opens one checks that the pool is empty."""

import json
import secrets
from dataclasses import fields

from ludo.engine.rules import STANDARD, Rules
from ludo.game import creation
from ludo.game.creation import GameRequest
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.game.options import PUBLIC_CLOCK, Clock, Options
from ludo.game.refusals import Invalid
from ludo.game.seats import SeatKind, SeatRequest
from ludo.store import keys
from ludo.store.games import Loaded
from ludo.usecases import ledger, timers
from ludo.usecases.call import Call, digest
from ludo.usecases.hosting import join_code_for
from ludo.usecases.ledger import Update
from ludo.usecases.limits import Limit
from ludo.usecases.retries import one_body_a_key
from ludo.usecases.tables import joining
from ludo.usecases.tables.joining import Joined, Newcomer


def find_table(
    call: Call,
    seat_count: int,
    rules: Rules = STANDARD,
    clock: Clock = PUBLIC_CLOCK,
    pool: str = "",
    name: str | None = None,
    external_id: str | None = None,
    bots_after_seconds: float | None = None,
) -> Joined:
    call.admit()
    if seat_count < rules.fewest_seats:
        raise Invalid("#/seat_count", "Teams need four seats.")
    newcomer = joining.introduce(call, name, external_id)
    if bots_after_seconds is not None:
        newcomer = newcomer._replace(bots_after_ms=round(bots_after_seconds * 1000))
    pool_id = _pool_id(call.app_id, seat_count, rules, clock, pool)
    shard = keys.shard_for(pool_id)
    options = Options(clock=clock, app_id=call.app_id, pool_id=pool_id.hex())
    request = GameRequest(rules, [SeatRequest(kind=SeatKind.OPEN)] * seat_count, options)
    game_id = keys.new_game_id(shard)

    def plan(loaded: Loaded) -> Update | None:
        waiting = call.backend.games.waiting_in(shard, pool_id.hex())
        if waiting is None:
            return _open_table(call, game_id, request, newcomer, loaded.now)
        now, hosted, _, _ = waiting
        if hosted is None or hosted.game.status is not Status.WAITING:
            return None
        if hosted.expires_at <= now:
            timers.expire(call.backend, hosted, now)
            return None
        return joining.seat(call, hosted, newcomer, now)

    with one_body_a_key(call):
        return joining.joined(call, ledger.transact(call, game_id, plan, Limit.CREATING))


def _open_table(
    call: Call, game_id: str, request: GameRequest, first: Newcomer, now: int
) -> Update:
    dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
    game, events = creation.create(game_id, request, dice, now)
    hostless = HostedGame(game, dice, b"", {}, join_code=join_code_for(game))
    update = joining.seat(call, hostless, first, now)
    return update._replace(before=None, events=[*events, *update.events])


def _pool_id(app_id: str | None, seat_count: int, rules: Rules, clock: Clock, pool: str) -> bytes:
    """By what differs from `standard`, so that a release that adds an option keeps its pools."""
    options = {field.name: getattr(rules, field.name) for field in fields(rules)}
    house_rules = {
        name: value for name, value in options.items() if value != getattr(STANDARD, name)
    }
    timing = [clock.seconds, clock.max_timeouts, clock.then]
    return digest(json.dumps([app_id, seat_count, house_rules, timing, pool], sort_keys=True))
