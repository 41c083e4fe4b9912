"""A search joins the fullest table of its pool that has room, and opens one only if none has."""

import json
import secrets
from dataclasses import fields

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.apps.queues import QueueChoice, TableWanted, Wait
from ludo.context import Context
from ludo.engine.color import Color
from ludo.engine.rules import STANDARD
from ludo.errors import Code, Invalid
from ludo.game import commands, creation
from ludo.game.creation import GameRequest
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.events import Event
from ludo.game.game import Origin, Status
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.games import people, searches
from ludo.games.advancing import advance
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame, Person, Search
from ludo.games.storage import indexes, join_codes
from ludo.games.tables import sitting
from ludo.games.tables.sitting import Joined
from ludo.games.transaction import GameResult
from ludo.matchmaking import queues
from ludo.matchmaking.storage import PoolTransaction
from ludo.store import keys
from ludo.store.idempotency import one_body_a_key
from ludo.store.limits import Limit
from ludo.store.transaction import LostRace


def find_table(
    context: Context,
    wanted: tuple[TableWanted, Wait] | QueueChoice,
    name: str | None = None,
    external_id: str | None = None,
    player_id: str | None = None,
) -> Joined:
    context.admit()
    table, wait = _allowed(context, wanted)
    if wait.party_size > table.seat_count:
        raise Invalid("#/party_size", f"The table has only {table.seat_count} seats.")
    table = table._replace(options=table.options.with_strangers_clock())
    person = people.introduce(context, name, external_id, player_id)
    people.require_player_on_ladder(table.options, person)
    pool_id, queue = _pool_id(context.app_id, table), table.options.queue
    # A queue stays on its shard when its app edits it, so that repeats and seats are still found.
    shard = keys.shard_for(
        keys.digest(f"{context.app_id}{queue}{table.pool}") if queue else pool_id
    )
    options = replace(table.options, app_id=context.app_id, pool_id=pool_id.hex())
    request = GameRequest(
        table.rules, [SeatRequest(kind=SeatKind.OPEN)] * table.seat_count, options
    )

    def change(tx: PoolTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        if result := _keep_own_seat(tx, options, wait):
            return result
        tx.expect_unchanged()
        if tx.chosen:
            return _sit_down(tx, tx.chosen, person, wait, [])
        dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
        game, events = creation.create(keys.new_id("game", shard), request, dice, tx.now)
        hostless = HostedGame(game, dice, Origin.MATCHMAKING, join_code=join_code_for(game))
        return _sit_down(tx, hostless, person, wait, events)

    tx = PoolTransaction(context, shard, request, wait.party_size)
    with one_body_a_key(context):
        if people.is_new_to_app(context, person):
            tx.charge_once(Limit.CREATING)
            person = people.enrolled(context, person)
        tx.player_id = person.player_id
        return sitting.joined(context, tx.run(change))


def _allowed(
    context: Context, wanted: tuple[TableWanted, Wait] | QueueChoice
) -> tuple[TableWanted, Wait]:
    if isinstance(wanted, QueueChoice):
        return queues.resolve(context, wanted)
    policy.require(context, Right.MATCHMAKE)
    if wanted[0].options.ladder:
        policy.require_for_ladder(context)
    return wanted


def _keep_own_seat(tx: PoolTransaction, options: Options, wait: Wait) -> GameResult | None:
    """At a waiting table of this pool, or else in a game that the queue has just matched."""
    for hosted in sorted(tx.own, key=lambda table: table.game.status is not Status.WAITING):
        game = hosted.game
        for color in hosted.colors_of(tx.player_id):
            if game.status is Status.WAITING and game.options.pool_id == options.pool_id:
                return _ask_again(tx, hosted, color, wait)
            if game.status is Status.ACTIVE and indexes.is_searching(game, game.seat(color)):
                return sitting.save_with_token(tx, hosted, hosted, color)
    return None


def _sit_down(
    tx: PoolTransaction, hosted: HostedGame, person: Person, wait: Wait, opening: list[Event]
) -> GameResult:
    """A game that is not stored yet comes with its `opening` events."""
    seats = searches.seats_for(hosted, wait.party_size)
    if not seats or hosted.game.status is not Status.WAITING:  # since the pool listed it
        raise LostRace
    search = _renewed(hosted, Search({seats[0]: tx.now}, tx.now), wait, tx.now)
    bots_in = wait.bots_after_seconds
    bots_at = None if bots_in is None else tx.now + round(bots_in * 1000)
    waiting = searches.with_search(hosted, search, tx.now)
    after, events = sitting.sit(tx, waiting, seats[0], person, bots_at)
    before = None if opening else hosted
    return sitting.save_with_token(tx, before, after, seats[0], opening + events, search.party_code)


def _ask_again(tx: PoolTransaction, hosted: HostedGame, color: Color, wait: Wait) -> GameResult:
    search = _renewed(
        hosted, searches.search_of(hosted, color) or Search({color: tx.now}, tx.now), wait, tx.now
    )
    after, events = advance(
        searches.with_search(hosted, search, tx.now), commands.Proceed(), tx.now
    )
    is_keeping = any(other.kept for other in after.searches if color in other.colors)
    code = search.party_code if is_keeping else None
    return sitting.save_with_token(tx, hosted, after, color, events, code)


def _renewed(hosted: HostedGame, search: Search, wait: Wait, now: int) -> Search:
    """What is left out of a second request stays as it was."""
    if wait.wait_seconds is not None:
        search = replace(search, wait_ms=round(wait.wait_seconds * 1000))
    if wait.party_size == 1:
        return search
    if (seats := searches.seats_for(hosted, wait.party_size, search)) is None:
        detail = (
            f"Your table has no room for a party of {wait.party_size}. Leave it, and ask again."
        )
        raise hosted.game.conflict(Code.GAME_FULL, detail)
    if search.party_code is None:
        code = join_codes.new_code(keys.shard_of(hosted.game.id))
        search = replace(search, party_code=code, began_at=now)
    return replace(search, kept=seats[len(search.colors) :])


def _pool_id(app_id: str | None, table: TableWanted) -> bytes:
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
    hosting |= {n: value for n, value in clock.items() if value != getattr(PUBLIC_CLOCK, n)}
    parts = [app_id, seat_count, house_rules, timing, pool, *filter(None, [hosting])]
    return keys.digest(json.dumps(parts, sort_keys=True, default=to_builtins))
