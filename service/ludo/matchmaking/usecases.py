"""A search takes a seat at a table of its pool. Asking again renews it, and may move it."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.apps.queues import QueueChoice, TableWanted, Wait
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, search_gone
from ludo.game import commands, creation
from ludo.game.creation import GameRequest
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.events import Event
from ludo.game.game import Origin, Status
from ludo.game.options import Entry, Options
from ludo.games import entry, people, searches
from ludo.games.advancing import advance, move_away
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame, Person, Search
from ludo.games.storage import join_codes, reading
from ludo.games.storage.pools import is_searching, table_of
from ludo.games.tables import sitting
from ludo.games.tables.sitting import Joined
from ludo.games.transaction import GameResult
from ludo.matchmaking import pools
from ludo.matchmaking.choosing import Seeker, choose_table
from ludo.matchmaking.queues import usecases as queues
from ludo.matchmaking.storage import PoolTransaction
from ludo.players.blocks import is_blocked
from ludo.players.model import Player
from ludo.results.ratings import Rating
from ludo.results.storage.ladders import Ladder
from ludo.store import keys
from ludo.store.idempotency import one_body_a_key
from ludo.store.limits import Limit


class Ask(NamedTuple):
    """One request to matchmaking."""

    request: GameRequest  # for a table of its pool
    wait: Wait
    may_move: bool | None
    person: Person
    player: Player | None


class Choice(NamedTuple):
    table: HostedGame | None
    has_met_block: bool


def find_table(
    context: Context,
    wanted: tuple[TableWanted, Wait] | QueueChoice,
    may_move: bool | None = None,
    name: str | None = None,
    external_id: str | None = None,
    player_id: str | None = None,
) -> Joined:
    context.admit()
    table, wait = _allowed(context, wanted)
    if wait.party_size > table.seat_count:
        raise Invalid("#/party_size", f"The table has only {table.seat_count} seats.")
    person = people.introduce(context, name, external_id, player_id)
    people.require_player_on_ladder(table.options, person)
    request = pools.request_for(context.app_id, table)
    tx = PoolTransaction(context, pools.shard_of(table, request.options), request.options)
    with one_body_a_key(context):
        if people.is_new_to_app(context, person):
            tx.charge_once(Limit.CREATING)
            person = people.enrolled(context, person)
        player = entry.player_behind(context, person)
        # Nobody else can ask again, and so nobody else could ever be moved.
        ask = Ask(request, wait, may_move if player else False, person, player)
        return sitting.joined(context, tx.run(lambda _: _carry_on(tx, ask) or _begin(tx, ask)))


def _allowed(
    context: Context, wanted: tuple[TableWanted, Wait] | QueueChoice
) -> tuple[TableWanted, Wait]:
    if isinstance(wanted, QueueChoice):
        return queues.resolve(context, wanted)
    policy.require(context, Right.MATCHMAKE)
    if wanted[0].options.ladder:
        policy.require_for_ladder(context)
    return wanted


def _carry_on(tx: PoolTransaction, ask: Ask) -> GameResult | None:
    """A search that is waiting in this pool, or else one that has just been matched."""
    options, player_id = ask.request.options, ask.person.player_id
    own = tx.searches_of(player_id) if player_id else []
    for hosted in sorted(own, key=lambda table: table.game.status is not Status.WAITING):
        game = hosted.game
        for color in hosted.colors_of(player_id):
            if game.status is not Status.WAITING:
                is_shown = is_searching(game, game.seat(color)) and (options.queue or ask.may_move)
            elif game.options.pool_id == options.pool_id:
                return _ask_again(tx, ask, hosted, color)
            else:  # the queue was edited. Only the key can agree to new terms, so this will lapse.
                is_shown = options.entry is Entry.KEY and not tx.context.is_app
            if is_shown:
                sitting.charge_for_seat(tx)
                return sitting.save_with_token(tx, hosted, hosted, color, is_renewal=True)
    return None


def _begin(tx: PoolTransaction, ask: Ask) -> GameResult:
    options, bots_in = ask.request.options, ask.wait.bots_after_seconds
    tx.charge_once(Limit.CREATING)
    if options.entry is Entry.KEY and tx.context.player:
        _refuse_lapsed(tx, options, tx.context.player)
    entry.require_entry(tx.context, options, ask.player, tx.now)
    search = Search({}, tx.now, may_move=bool(ask.may_move), rating=_rating(tx, ask))
    before = hosted = _choose(tx, ask, search, ask.wait.party_size).table
    tx.expect_unchanged()
    events: list[Event] = []
    if hosted is None:
        dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
        game, events = creation.create(keys.new_id("game", tx.shard), ask.request, dice, tx.now)
        hosted = HostedGame(game, dice, Origin.MATCHMAKING, join_code=join_code_for(game))
    color = _first_seat(hosted, ask.wait.party_size)
    search = _renewed(hosted, replace(search, seated_at={color: tx.now}), ask, tx.now)
    bots_at = None if bots_in is None else tx.now + round(bots_in * 1000)
    waiting = searches.with_search(hosted, search, tx.now)
    after, joined = sitting.sit(tx, waiting, color, ask.person, bots_at)
    return sitting.save_with_token(
        tx, before, after, color, events + joined, party_code=search.party_code
    )


def _ask_again(tx: PoolTransaction, ask: Ask, hosted: HostedGame, color: Color) -> GameResult:
    sitting.charge_for_seat(tx)
    search = searches.search_of(hosted, color) or Search({color: tx.now}, tx.now)
    search = _renewed(hosted, search, ask, tx.now)
    if search.is_movable:
        search = replace(search, is_barred=False)
        own = searches.with_search(hosted, search, tx.now)
        target, is_barred = _choose(tx, ask, search, 1, own)
        if target:
            return _move(tx, hosted, color, search, target)
        search = replace(search, is_barred=is_barred)  # so that others come here instead
    renewed = searches.with_search(hosted, search, tx.now)
    after, events = advance(renewed, commands.Proceed(), tx.now)
    is_keeping = any(other.kept for other in after.searches if color in other.colors)
    code = search.party_code if is_keeping else None
    return sitting.save_with_token(
        tx, hosted, after, color, events, party_code=code, is_renewal=True
    )


def _move(
    tx: PoolTransaction, hosted: HostedGame, color: Color, search: Search, target: HostedGame
) -> GameResult:
    """Both tables change in one commit. The search keeps the time that it has waited."""
    tx.stage(hosted, *move_away(hosted, color, target.game.id, tx.now))
    new_color, person = _first_seat(target, 1), hosted.person_in(color)
    search = replace(search, seated_at={new_color: tx.now}, party_code=None)
    waiting = searches.with_search(target, search, tx.now)
    after, events = sitting.sit(tx, waiting, new_color, person, hosted.game.seat(color).bots_at)
    return sitting.save_with_token(tx, target, after, new_color, events, is_renewal=True)


def _choose(
    tx: PoolTransaction, ask: Ask, search: Search, party_size: int, own: HostedGame | None = None
) -> Choice:
    """An index does not say who is at a table, so that is seen once it has been chosen."""
    is_on_ladder, wait = bool(ask.request.options.ladder), ask.wait
    holds_out = wait.rating_wait_seconds if is_on_ladder else 0
    if wait.bots_after_seconds is not None:  # any person makes a better game than bots do
        holds_out = min(holds_out, wait.bots_after_seconds / 2)
    seeker = Seeker(
        search.began_at,
        party_size,
        search.may_move and party_size == 1,
        search.rating,
        round(holds_out * 1000),
        table_of(own) if own else None,
    )
    tables, avoided = tx.tables_for(party_size, search.rating), dict[str, HostedGame]()
    has_met_block = False
    while table := choose_table(tables, seeker, tx.now, avoided):
        if table.game_id in avoided:
            return Choice(avoided[table.game_id], has_met_block)
        others = (hosted := tx.fetch(table)).player_ids
        if is_blocked(tx.services.database, ask.person.player_id, others):
            tables.remove(table)
            has_met_block = True
        elif is_on_ladder and any(_is_last_opponent(ask.player, other) for other in others):
            avoided[table.game_id] = hosted
        else:
            return Choice(hosted, has_met_block)
    return Choice(None, has_met_block)


def _is_last_opponent(player: Player | None, other_id: str) -> bool:
    return player is not None and player.conduct.has_met(other_id, within=1)


def _rating(tx: PoolTransaction, ask: Ask) -> int | None:
    options, player = ask.request.options, ask.player
    if (name := options.ladder_at(tx.now)) is None or player is None:
        return None
    return (Ladder(tx.services.database, options.app_id, name).rating(player.id) or Rating()).shown


def _refuse_lapsed(tx: PoolTransaction, options: Options, player: Player) -> None:
    """They cannot begin a search here, so they must have meant to renew one."""
    latest = [player.search.game_id] if player.search else []
    for hosted in reading.read_many(tx.services.database, latest):
        former = hosted.former_search_of(player.id)
        if former and not former.moved_to and hosted.game.options.queue == options.queue:
            raise search_gone(Code.FORBIDDEN, None)


def _first_seat(hosted: HostedGame, party_size: int) -> Color:
    seats = searches.seats_for(hosted, party_size)
    assert seats
    return seats[0]


def _renewed(hosted: HostedGame, search: Search, ask: Ask, now: int) -> Search:
    """What is left out of a second request stays as it was."""
    wait = ask.wait
    if wait.wait_seconds is not None:
        search = replace(search, wait_ms=round(wait.wait_seconds * 1000))
    if ask.may_move is not None:
        search = replace(search, may_move=ask.may_move)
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
