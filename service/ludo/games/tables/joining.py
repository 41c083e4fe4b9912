"""Taking a seat: by a code, by an invitation, or on the app's word."""

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.game import commands, seating
from ludo.game.game import Status
from ludo.games import entry, people, searches
from ludo.games.access import Access, SeatChoice, audience_of
from ludo.games.advancing import advance, move_away
from ludo.games.model import HostedGame, Person
from ludo.games.storage import join_codes, pools, reading
from ludo.games.storage.reading import Snapshot
from ludo.games.tables.sitting import Joined, charge_for_seat, joined, save_with_token, sit
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.store import limits
from ludo.store.idempotency import one_body_a_key
from ludo.store.indexes import id_in
from ludo.store.limits import Limit


def look(context: Context, typed_code: str) -> Snapshot:
    return reading.read(context.services.database, _find(context, join_codes.tidy(typed_code)))


def join_by_code(
    context: Context,
    join_code: str,
    seat: SeatChoice,
    name: str | None = None,
    expected_version: int | None = None,
) -> Joined:
    person = people.introduce(context, name, seat.external_id, seat.player_id)

    def change(tx: GameTransaction) -> GameResult:
        if was_sent_before:  # and yet is no repeat, so it may be a guess
            limits.check(context, Limit.WRONG_CODES)
        hosted = tx.game()
        app_id = Access(context, hosted).game.options.app_id
        policy.admit_to_game(context, app_id)
        if context.has_account and context.app_id != app_id:
            detail = "That game is not of this credential's app. Join it with no credential."
            raise Refusal(Code.FORBIDDEN, detail)
        people.require_player_on_ladder(hosted.game.options, person)
        hosted.game.require_version(expected_version)
        if code != hosted.join_code:
            return _join_party(tx, hosted, code, seat.color, person)
        if own := _own_seat(hosted, person):
            return _return_to(tx, hosted, own, person.name)
        return _sit_down(tx, hosted, seat.color, person)

    with one_body_a_key(context) as was_sent_before:
        code = join_codes.tidy(join_code)
        return joined(context, transact(context, _find(context, code, was_sent_before), change))


def join_by_id(
    context: Context,
    game_id: str,
    seat: SeatChoice,
    name: str | None = None,
    expected_version: int | None = None,
) -> Joined:
    """The key seats anyone. Any other credential must have a seat that is kept for it."""

    def change(tx: GameTransaction) -> GameResult:
        access = Access(context, hosted := tx.game())
        game = hosted.game
        access.refuse_former_search(seat)
        if context.is_app:
            access.require_app()
            person = people.introduce(context, name, seat.external_id, seat.player_id)
            own = _own_seat(hosted, person)
            if own is None and seat == SeatChoice(seat.color):
                own = next(
                    (s.color for s in game.seats if s.invited and s.color == seat.color), None
                )
        elif access.audience.colors:
            person, own = people.introduce(context, name), access.one_seat(seat)
            seated = hosted.person_in(own)
            # A player's seat token may name their seat only if they could.
            if name and not context.has_account and not seated.name and seated.player_id:
                policy.require_in_app(context, game.options.app_id, Right.RENAME)
        else:
            detail = "No seat here is kept for this credential. Join by the game's code."
            raise Refusal(Code.FORBIDDEN, detail)
        game.require_version(expected_version)
        if own:
            access.refuse_banned([own])
            people.require_player_on_ladder(game.options, hosted.person_in(own))
            return _return_to(tx, hosted, own, person.name)
        people.require_player_on_ladder(game.options, person)
        return _sit_down(tx, hosted, seat.color, person)

    return joined(context, transact(context, game_id, change))


def _own_seat(hosted: HostedGame, person: Person) -> Color | None:
    """By the external id too, since a copy of this request may have enrolled it meanwhile."""
    if person.player_id or not (person.external_id and hosted.game.options.app_id):
        return next(iter(hosted.colors_of(person.player_id)), None)
    seats = (s for s in hosted.game.seats if hosted.person_at(s).external_id == person.external_id)
    return next((seat.color for seat in seats), None)


def _sit_down(
    tx: GameTransaction, hosted: HostedGame, wanted: Color | None, person: Person
) -> GameResult:
    color = seating.open_seat(hosted.game, wanted, hosted.free_seats)
    entry.require_seat_at(tx.context, hosted, person, tx.now)
    if hosted.game.options.listed:  # the lobby shows its code to everyone
        tx.charge_once(Limit.PUBLIC_JOINS)
    else:
        charge_for_seat(tx)
    after, events = sit(tx, hosted, color, people.enrolled(tx.context, person))
    if _is_hosts_other_token(tx.context, hosted):
        after = replace(after, handed_to_host=(*after.handed_to_host, color))
    return save_with_token(tx, hosted, after, color, events)


def _is_hosts_other_token(context: Context, hosted: HostedGame) -> bool:
    """The host or seat token of the player who made the game."""
    if context.has_account or not hosted.host_player_id:
        return False
    audience = audience_of(context, hosted)
    return audience.is_host or hosted.creator in audience.colors


def _join_party(
    tx: GameTransaction, hosted: HostedGame, code: str, wanted: Color | None, person: Person
) -> GameResult:
    """A friend who was searching alone gives up that seat."""
    game, own = hosted.game, _own_seat(hosted, person)
    party = next((search for search in hosted.searches if search.party_code == code), None)
    if own and (party is None or own in party.colors or not party.kept):
        return _return_to(tx, hosted, own, person.name)
    if game.is_over:
        game.require_waiting()
    if party is None or not party.kept:
        detail = "No seat is kept for this party any more. Ask your friend for a new code."
        raise game.conflict(Code.GAME_FULL, detail)
    color = seating.open_seat(game, wanted, party.kept)
    entry.require_seat_at(tx.context, hosted, person, tx.now)
    charge_for_seat(tx)
    person = people.enrolled(tx.context, person)
    has_left = bool(person.player_id and _leave_other_tables(tx, hosted, person.player_id))
    after, left = advance(hosted, commands.Leave(own, game.id), tx.now) if own else (hosted, [])
    after = replace(after, friends=(*after.friends, color))
    kept = tuple(other for other in party.kept if other != color)
    party = replace(party, seated_at=party.seated_at | {color: tx.now}, kept=kept)
    after, events = sit(tx, searches.with_search(after, party, tx.now), color, person)
    return save_with_token(
        tx, hosted, after, color, left + events, is_renewal=has_left or bool(own)
    )


def _leave_other_tables(tx: GameTransaction, hosted: HostedGame, player_id: str) -> bool:
    """In the same commit, so that nobody has two seats in a pool. True if they had one."""
    database, options, has_left = tx.services.database, hosted.game.options, False
    read = pools.searches_of(tx.shard, options, player_id)
    tx.writes.expect_list(members := database.call(*read), read)
    for table in reading.read_many(database, [id_in(m.decode()) for m in members]):
        game = table.game
        is_other = game.id != hosted.game.id and game.options.pool_id == options.pool_id
        if is_other and game.status is Status.WAITING and (colors := table.colors_of(player_id)):
            now = max(tx.now, table.updated_at)
            tx.stage(table, *move_away(table, colors[0], hosted.game.id, now))
            has_left = True
    return has_left


def _return_to(
    tx: GameTransaction, hosted: HostedGame, color: Color, name: str | None
) -> GameResult:
    """Accepts an invitation or renews a search. Whoever sent no seat token gets a new one."""
    game, after, renamed = hosted.game, hosted, None
    if game.is_over or game.seat(color).invited:
        game.require_waiting()
    if search := searches.search_of(hosted, color):
        after = searches.with_search(hosted, search, tx.now)
    if game.seat(color).invited and not (person := hosted.person_in(color)).name:
        after, renamed = after.entering(replace(person, name=name))
    after, events = advance(after, commands.Accept((color,), renamed), hosted.time(tx.now))
    is_renewal = bool(game.options.pool_id)
    if not tx.context.has_account:
        if search:  # many may be renewing from one address
            tx.charge_once(Limit.JOINS, as_crowd=True)
        return tx.save_game(hosted, after, events, color=color, is_renewal=is_renewal)
    charge_for_seat(tx)
    return save_with_token(tx, hosted, after, color, events, is_renewal=is_renewal)


def _find(context: Context, code: str, may_be_repeat: bool = False) -> str:
    if not may_be_repeat:
        # First: a guesser who was still told of a right code would not be slowed at all.
        limits.check(context, Limit.WRONG_CODES)
    if game_id := join_codes.find(context.services.database, code):
        return game_id
    limits.charge(context, Limit.WRONG_CODES)
    raise Refusal(Code.NOT_FOUND, "No game has this join code. Check it with the host.")
