"""A search takes a seat at a table of its pool. Asking again renews it, and may move it."""

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.apps.queues import QueueChoice, TableWanted, Wait
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, search_gone
from ludo.game import commands, creation
from ludo.game.dice import Dice
from ludo.game.events import Event
from ludo.game.game import Origin, Status
from ludo.game.options import Entry, Options
from ludo.games import entry, people, searches
from ludo.games.advancing import advance, move_away
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame, Search
from ludo.games.storage import join_codes, reading
from ludo.games.storage.pools import is_searching
from ludo.games.tables import sitting
from ludo.games.tables.sitting import Joined
from ludo.games.transaction import GameResult
from ludo.matchmaking import finding, pools
from ludo.matchmaking.finding import Ask
from ludo.matchmaking.queues import usecases as queues
from ludo.matchmaking.storage import PoolTransaction
from ludo.players.model import Player
from ludo.store import keys
from ludo.store.idempotency import one_body_a_key
from ludo.store.limits import Limit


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
    search = Search({}, tx.now, may_move=bool(ask.may_move), rating=finding.rating_of(tx, ask))
    before = hosted = finding.choose(tx, ask, search, ask.wait.party_size).table
    tx.expect_unchanged()
    events: list[Event] = []
    if hosted is None:
        dice = Dice.make(tx.services.chance.dice_secret(tx.writes, f"queue {options.queue or ''}"))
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
        if search.barred_from and not finding.is_still_barred(tx, ask, search.barred_from):
            search = replace(search, barred_from=None)
        own = searches.with_search(hosted, search, tx.now)
        target, barred_from = finding.choose(tx, ask, search, 1, own)
        if target:
            return _move(tx, hosted, color, search, target)
        # So that others come here instead.
        search = replace(search, barred_from=search.barred_from or barred_from)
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
    search = replace(search, seated_at={new_color: tx.now}, party_code=None, barred_from=None)
    waiting = searches.with_search(target, search, tx.now)
    after, events = sitting.sit(tx, waiting, new_color, person, hosted.game.seat(color).bots_at)
    return sitting.save_with_token(tx, target, after, new_color, events, is_renewal=True)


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
