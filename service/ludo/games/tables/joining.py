"""Taking a seat: by a code, by an invitation, or on the app's word."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ludo.accounts.credentials import digest
from ludo.apps import policy
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Refusal
from ludo.game import commands, seating
from ludo.game.decide import advance
from ludo.game.events import Event
from ludo.game.seats import Seat
from ludo.games import searches
from ludo.games.access import Access, SeatChoice, audience_of
from ludo.games.audience import Audience
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, join_codes
from ludo.matchmaking import storage as pools
from ludo.matchmaking.storage import Pool
from ludo.players.lookup import admit_to_game, person_to_seat
from ludo.players.model import Identity, Person
from ludo.store import documents, keys, limits
from ludo.store.documents import Snapshot
from ludo.store.idempotency import one_body_a_key
from ludo.store.limits import Limit
from ludo.store.transaction import GameResult, GameTransaction, transact
from ludo.usecases.tables import queues


class Joined(NamedTuple):
    result: GameResult
    color: Color
    seat_token: str
    audience: Audience  # the holder of that token


def look(context: Context, typed_code: str) -> Snapshot:
    return context.services.games.read(_find(context, join_codes.tidy(typed_code)))


def join_by_code(
    context: Context,
    join_code: str,
    seat: SeatChoice,
    name: str | None = None,
    expected_version: int | None = None,
) -> Joined:
    person = introduce(context, name, seat.external_id, seat.player_id)

    def change(tx: GameTransaction) -> GameResult:
        if was_sent_before:  # and yet is no repeat, so it may be a guess
            limits.check(context, Limit.WRONG_CODES)
        hosted = tx.game()
        app_id = Access(context, hosted).game.options.app_id
        admit_to_game(context, app_id)
        if context.account and context.app_id != app_id:
            detail = "That game is not of this credential's app. Join it with no credential."
            raise Refusal(Code.FORBIDDEN, detail)
        policy.require_player_on_ladder(hosted.game.options, person.identity)
        tx.catch_up(hosted)
        hosted.game.require_version(expected_version)
        if code != hosted.join_code:
            return _join_party(tx, hosted, code, seat.color, person)
        if own := seat_of(hosted, person):
            return _return_to(tx, hosted, own, person)
        return _sit_down(tx, hosted, seat.color, person)

    with one_body_a_key(context) as was_sent_before:
        code = join_codes.tidy(join_code)
        ref = documents.game(_find(context, code, was_sent_before))
        return joined(context, transact(context, ref, change))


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
        if context.is_app:
            access.require_app()
            person = introduce(context, name, seat.external_id, seat.player_id)
            own = seat_of(hosted, person)
            if own is None and seat == SeatChoice(seat.color):
                own = next(
                    (s.color for s in hosted.game.seats if s.invited and s.color == seat.color),
                    None,
                )
        elif access.audience.colors:
            person, own = introduce(context, name), access.one_seat(seat)
            policy.require_for_seat_name(context, hosted.game, own, name)
        else:
            detail = "No seat here is kept for this credential. Join by the game's code."
            raise Refusal(Code.FORBIDDEN, detail)
        tx.catch_up(hosted)
        hosted.game.require_version(expected_version)
        if own:
            access.refuse_banned([own])
            policy.require_player_on_ladder(
                hosted.game.options, Identity(*hosted.game.seat(own).ids)
            )
            return _return_to(tx, hosted, own, person)
        policy.require_player_on_ladder(hosted.game.options, person.identity)
        return _sit_down(tx, hosted, seat.color, person)

    return joined(context, transact(context, documents.game(game_id), change))


def introduce(
    context: Context, name: str | None, external_id: str | None = None, player_id: str | None = None
) -> Person:
    if external_id is not None or player_id is not None:
        context.require_app()
        person = person_to_seat(context, external_id, player_id)
    else:
        person = context.player.person if context.player else Person()
    policy.require_for_names(context, [name])
    return person._replace(name=name or person.name or name)


def seat_of(hosted: HostedGame, person: Person) -> Color | None:
    return next((seat.color for seat in hosted.game.seats if person.identity.holds(seat)), None)


def new_seat(color: Color, person: Person, bots_at: int | None = None) -> Seat:
    return Seat(color, name=person.name, bots_at=bots_at, **person.identity._asdict())


def charge_for_seat(tx: GameTransaction) -> None:
    """Each leaves events or a receipt in Redis, and a seat can be left and taken without end."""
    if not tx.context.is_app:
        tx.charge_once(Limit.JOINS)


def save_with_token(
    tx: GameTransaction,
    before: HostedGame | None,
    after: HostedGame,
    color: Color,
    events: Sequence[Event] = (),
    party_code: str | None = None,
) -> GameResult:
    nonce = secrets.token_bytes(16)
    token_hash = digest(tx.context.mint("seat", nonce, color))
    after = after.with_seat_token(color, token_hash)
    after = after.with_grants({token_hash: tx.context.grant(tx.now)})
    return tx.save_game(before, after, events, nonce=nonce, color=color, party_code=party_code)


def joined(context: Context, result: GameResult) -> Joined:
    hosted, color, nonce = result.value, result.receipt.color, result.receipt.nonce
    assert color
    queues.leave_other_searches(context, result)
    token = context.mint("seat", nonce, color) if nonce else context.credential or ""
    audience = audience_of(context, hosted)._replace(colors=hosted.colors_held_by(digest(token)))
    return Joined(result, color, token, audience)


def read_pool(tx: GameTransaction, shard: int, pool_id: str, person: Person) -> Pool:
    services, handles = tx.context.services, indexes.handles(tx.context.app_id, person.identity)
    pool = pools.read(services.database, services.games, shard, pool_id, handles)
    tx.now = pool.now  # the later time, so that no event is older than the one before
    return pool


def _sit_down(
    tx: GameTransaction, hosted: HostedGame, wanted: Color | None, person: Person
) -> GameResult:
    color = seating.open_seat(hosted.game, wanted, hosted.free_seats)
    after, events = advance(hosted, commands.Join(new_seat(color, person)), hosted.time(tx.now))
    if hosted.game.options.listed:  # the lobby shows its code to everyone
        tx.charge_once(Limit.PUBLIC_JOINS)
    else:
        charge_for_seat(tx)
    if _is_hosts_other_token(tx.context, hosted):
        after = replace(after, handed_to_host=(*after.handed_to_host, color))
    return save_with_token(tx, hosted, after, color, events)


def _is_hosts_other_token(context: Context, hosted: HostedGame) -> bool:
    """The host or seat token of the player who made the game."""
    if context.account or not hosted.game.options.host_player_id:
        return False
    audience = audience_of(context, hosted)
    return audience.is_host or hosted.creator in audience.colors


def _join_party(
    tx: GameTransaction, hosted: HostedGame, code: str, wanted: Color | None, person: Person
) -> GameResult:
    """A friend who was searching alone gives up that seat."""
    game, own = hosted.game, seat_of(hosted, person)
    party = next((search for search in hosted.searches if search.party_code == code), None)
    if own and (party is None or own in party.colors or not party.kept):
        return _return_to(tx, hosted, own, person)
    if game.is_over:
        game.require_waiting()
    if party is None or not party.kept:
        detail = "No seat is kept for this party any more. Ask your friend for a new code."
        raise game.conflict(Code.GAME_FULL, detail)
    color = seating.open_seat(game, wanted, party.kept)
    charge_for_seat(tx)
    pool = read_pool(tx, keys.shard_of(game.id), game.options.pool_id or "", person)
    pool.expect_no_other_seat(tx.writes)
    for table in pool.tables:
        if table.game.id != game.id and (elsewhere := seat_of(table, person)):
            tx.apply(table, commands.Leave(elsewhere))
    after, left = advance(hosted, commands.Leave(own), tx.now) if own else (hosted, [])
    kept = tuple(other for other in party.kept if other != color)
    party = replace(party, colors=(*party.colors, color), kept=kept)
    after = searches.with_search(after, party, tx.now)
    after, events = advance(after, commands.Join(new_seat(color, person)), tx.now)
    return save_with_token(tx, hosted, after, color, left + events)


def _return_to(tx: GameTransaction, hosted: HostedGame, color: Color, person: Person) -> GameResult:
    """Accepts an invitation or renews a search. Whoever sent no seat token gets a new one."""
    game, after = hosted.game, hosted
    if game.is_over or game.seat(color).invited:
        game.require_waiting()
    if search := searches.search_of(hosted, color):
        after = searches.with_search(hosted, search, tx.now)
    after, events = advance(after, commands.Accept((color,), person.name), hosted.time(tx.now))
    if tx.context.account is None:
        if search:  # many may be renewing from one address
            tx.charge_once(Limit.JOINS, as_crowd=True)
        return tx.save_game(hosted, after, events, color=color)
    charge_for_seat(tx)
    return save_with_token(tx, hosted, after, color, events)


def _find(context: Context, code: str, may_be_repeat: bool = False) -> str:
    if not may_be_repeat:
        # First: a guesser who was still told of a right code would not be slowed at all.
        limits.check(context, Limit.WRONG_CODES)
    if game_id := join_codes.find(context.services.database, code):
        return game_id
    limits.charge(context, Limit.WRONG_CODES)
    raise Refusal(Code.NOT_FOUND, "No game has this join code. Check it with the host.")
