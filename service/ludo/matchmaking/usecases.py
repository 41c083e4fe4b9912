"""A search joins the fullest table of its pool that has room, and opens one only if none has."""

import json
import secrets
from dataclasses import fields

from msgspec.structs import asdict, replace

from ludo.accounts.credentials import digest
from ludo.apps import policy
from ludo.apps.model import Right
from ludo.apps.queues import QueueChoice, TableWanted, Wait
from ludo.context import Context
from ludo.engine.color import Color
from ludo.engine.rules import STANDARD
from ludo.errors import Code, Invalid
from ludo.feed.model import EXPIRED
from ludo.game import commands, creation
from ludo.game.creation import GameRequest
from ludo.game.decide import advance
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.events import Actor, Event
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.games import searches
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame, Search
from ludo.games.storage import join_codes
from ludo.games.tables import joining
from ludo.games.tables.joining import Joined
from ludo.matchmaking.storage import Pool
from ludo.players.model import Person
from ludo.store import documents, keys
from ludo.store.idempotency import one_body_a_key
from ludo.store.limits import Limit
from ludo.store.transaction import GameResult, GameTransaction, transact
from ludo.usecases.tables import queues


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
    person = joining.introduce(context, name, external_id, player_id)
    policy.require_player_on_ladder(table.options, person.identity)
    pool_id, queue = _pool_id(context.app_id, table), table.options.queue
    # A queue stays on its shard when its app edits it, so that repeats and seats are still found.
    shard = keys.shard_for(digest(f"{context.app_id}{queue}{table.pool}") if queue else pool_id)
    options = replace(table.options, app_id=context.app_id, pool_id=pool_id.hex())
    request = GameRequest(
        table.rules, [SeatRequest(kind=SeatKind.OPEN)] * table.seat_count, options
    )
    game_id = keys.new_game_id(shard)

    def change(tx: GameTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        _tidy(tx, pool := joining.read_pool(tx, shard, pool_id.hex(), person), options)
        for hosted in pool.tables:
            if color := joining.seat_of(hosted, person):
                return _ask_again(tx, hosted, color, wait)
        for hosted in pool.in_play:
            if color := queues.unplayed_seat(hosted, queue, person.identity):
                return joining.save_with_token(tx, hosted, hosted, color)
        pool.expect_unchanged(tx.writes)
        for hosted in sorted(pool.tables, key=lambda t: (len(t.free_seats), t.game.created_at)):
            if searches.seats_for(hosted, wait.party_size):
                return _sit_down(tx, hosted, person, wait, [])
        dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
        game, events = creation.create(game_id, request, dice, tx.now)
        hostless = HostedGame(game, dice, b"", {}, join_code=join_code_for(game))
        return _sit_down(tx, hostless, person, wait, events)

    with one_body_a_key(context):
        return joining.joined(context, transact(context, documents.game(game_id), change))


def _allowed(
    context: Context, wanted: tuple[TableWanted, Wait] | QueueChoice
) -> tuple[TableWanted, Wait]:
    if isinstance(wanted, QueueChoice):
        return queues.resolve(context, wanted)
    policy.require(context, Right.MATCHMAKE)
    if wanted[0].options.ladder:
        policy.require_for_ladder(context)
    return wanted


def _tidy(tx: GameTransaction, pool: Pool, options: Options) -> None:
    """Commits whatever is overdue in the pool, and then has the request begin again."""
    live, has_empty = [], False
    for hosted in pool.tables:
        is_empty = not hosted.game.people_playing
        if hosted.expires_at <= tx.now:
            tx.delete_game(hosted, EXPIRED)
        # Parties leave many behind, which would hide the others. An old one has old defaults.
        elif is_empty and (has_empty or hosted.game.options != options):
            tx.apply(hosted, commands.Abort(Actor.SERVICE))
        else:
            live.append(hosted)
            has_empty |= is_empty
    tx.catch_up(*live)


def _sit_down(
    tx: GameTransaction, hosted: HostedGame, person: Person, wait: Wait, opening: list[Event]
) -> GameResult:
    """A game that is not stored yet comes with its `opening` events."""
    color = (searches.seats_for(hosted, wait.party_size) or ())[0]
    search = _renewed(hosted, Search((color,), tx.now), wait, tx.now)
    bots_in = wait.bots_after_seconds
    seat = joining.new_seat(
        color, person, None if bots_in is None else tx.now + round(bots_in * 1000)
    )
    after, events = advance(
        searches.with_search(hosted, search, tx.now), commands.Join(seat), tx.now
    )
    before = None if opening else hosted
    return joining.save_with_token(tx, before, after, color, opening + events, search.party_code)


def _ask_again(tx: GameTransaction, hosted: HostedGame, color: Color, wait: Wait) -> GameResult:
    search = _renewed(
        hosted, searches.search_of(hosted, color) or Search((color,), tx.now), wait, tx.now
    )
    after, events = advance(
        searches.with_search(hosted, search, tx.now), commands.Proceed(), tx.now
    )
    is_keeping = any(other.kept for other in after.searches if color in other.colors)
    code = search.party_code if is_keeping else None
    return joining.save_with_token(tx, hosted, after, color, events, code)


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
    """By what differs from the defaults, so that a release that adds an option keeps its pools."""
    seat_count, rules, options, pool = table
    house_rules = {
        field.name: getattr(rules, field.name)
        for field in fields(rules)
        if getattr(rules, field.name) != getattr(STANDARD, field.name)
    }
    clock, usual = options.clock or PUBLIC_CLOCK, asdict(Options(clock=options.clock))
    parts = [app_id, seat_count, house_rules, [clock.seconds, clock.max_timeouts, clock.then], pool]
    hosting = {name: value for name, value in asdict(options).items() if value != usual[name]}
    if options.aborts_on_no_show == bool(options.ladder):  # as each kind of pool was first named
        hosting["no_show"] = clock.no_show
    return digest(json.dumps([*parts, hosting] if hosting else parts, sort_keys=True))
