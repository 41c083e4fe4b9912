"""Which searches can meet: those whose tables have the same pool id."""

import json
from dataclasses import fields
from dataclasses import replace as replace_rules

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from ludo.apps.queues import TableWanted
from ludo.engine.rules import STANDARD, Opening
from ludo.game.creation import GameRequest
from ludo.game.options import PUBLIC_CLOCK, Clock, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.store import keys


def request_for(app_id: str | None, table: TableWanted) -> GameRequest:
    """What would create one of the pool's tables."""
    options = table.options.with_strangers_clock()
    options = options.with_stalling_limits(table.seat_count, is_matchmade=True)
    pool_id = _pool_id(app_id, table._replace(options=options))
    # The dice say who begins a rated game. If a seat did, its holder could leave and try again.
    rules = replace_rules(table.rules, opening=Opening.ROLL_OFF) if options.ladder else table.rules
    seats = [SeatRequest(kind=SeatKind.OPEN)] * table.seat_count
    return GameRequest(rules, seats, replace(options, app_id=app_id, pool_id=pool_id))


def shard_of(table: TableWanted, options: Options) -> int:
    """A queue stays on its shard when its app edits it, so that repeats and seats are found."""
    if options.queue:
        return keys.shard_for(keys.digest(f"{options.app_id}{options.queue}{table.pool}"))
    return keys.shard_for(bytes.fromhex(options.pool_id or ""))


def _pool_id(app_id: str | None, table: TableWanted) -> str:
    """By what differs from the defaults, so that a release that adds an option keeps its pools.

    Waiting tables have only this hash, so no migration could give them another.
    """
    seat_count, rules, options, pool = table
    house_rules = {
        field.name: getattr(rules, field.name)
        for field in fields(rules)
        if getattr(rules, field.name) != getattr(STANDARD, field.name)
    }
    clock, usual = asdict(options.clock or PUBLIC_CLOCK), asdict(Options(clock=options.clock))
    timing = [clock.pop(name) for name in ("seconds", "max_timeouts", "then")]
    hosting = {name: value for name, value in asdict(options).items() if value != usual[name]}
    if options.aborts_on_no_show != bool(options.ladder):
        del clock["no_show"]
    plain = replace(options, clock=Clock(*timing))
    plain_clock = plain.with_stalling_limits(seat_count, is_matchmade=True).clock
    hosting |= {n: value for n, value in clock.items() if value != getattr(plain_clock, n)}
    parts = [app_id, seat_count, house_rules, timing, pool, *filter(None, [hosting])]
    return keys.digest(json.dumps(parts, sort_keys=True, default=to_builtins)).hex()
