from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.game import commands, creation
from ludo.game.decide import decide
from ludo.game.dice import commitment_to
from ludo.game.game import Origin, Status
from ludo.game.rematch import rematch_request
from ludo.games import people
from ludo.games.access import Access, SeatChoice, audience_of
from ludo.games.advancing import advance
from ludo.games.hosting import join_code_for
from ludo.games.model import NOBODY, HostedGame, Person
from ludo.games.storage import reading
from ludo.games.tables import sitting
from ludo.games.transaction import GameResult, GameTransaction, end_overdue_wait, transact
from ludo.players.storage import find_player
from ludo.store import keys
from ludo.store.limits import Limit


def rematch(
    context: Context, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> GameResult:
    """Answers with the new game. Asked of that game itself, it accepts the invitation."""

    def change(tx: GameTransaction) -> GameResult:
        hosted = tx.game()
        game = hosted.game
        access = Access(context, hosted)
        asking = access.one_or_all_seats(seat)
        access.refuse_banned(asking)
        # Another seat's asking first is no reason to refuse this one.
        if not (game.rematch_id and expected_version == game.version - 1):
            game.require_version(expected_version)
        if game.rematch_id:
            child = _read_rematch(tx, game.rematch_id)
            # A key that asks for every seat does not undo anyone's refusal.
            returning = access.audience.colors if seat == SeatChoice() else asking
            return _ask_again(tx, hosted, child, asking, returning)
        if game.status is Status.WAITING and any(seat.invited for seat in game.seats):
            for color in asking:
                people.require_player_on_ladder(game.options, hosted.person_in(color))
            return tx.apply(hosted, commands.Accept(asking))
        return _open(tx, hosted, asking)

    return transact(context, game_id, change)


def _read_rematch(tx: GameTransaction, game_id: str) -> HostedGame:
    while True:
        child, now, *_ = reading.read(tx.services.database, game_id, limit=1)  # checks its log
        if not end_overdue_wait(tx.services, child, now):
            return child


def _ask_again(
    tx: GameTransaction,
    parent: HostedGame,
    child: HostedGame,
    asking: tuple[Color, ...],
    returning: tuple[Color, ...],
) -> GameResult:
    """Accepts the invitations that the caller still holds, and retakes the seats that they left."""
    audience = audience_of(tx.context, child)
    held = Access(tx.context, child).seats if audience.is_host else audience.colors
    now = child.time(tx.now)
    after, events = advance(child, commands.Accept(tuple(c for c in asking if c in held)), now)
    for seat in map(parent.game.seat, returning):
        color, person = seat.color, _again(tx, parent.person_at(seat))
        is_open = after.game.status is Status.WAITING and color in after.free_seats
        if (
            is_open
            and seat.has_player
            and color not in child.removed
            and not after.colors_of(person.player_id)
        ):
            after, more = sitting.sit(tx, after, color, person)
            after = _with_tokens_of(parent, after, color)
            sitting.charge_for_seat(tx)
            events += more
            if color == child.creator:
                after = replace(after, creator_left=parent.creator_left)
    return tx.save_game(child, after, events)


def _with_tokens_of(parent: HostedGame, child: HostedGame, color: Color) -> HostedGame:
    child = child.with_seat_tokens(color, parent.seat_token_hashes[color])
    if color in parent.handed_to_host:
        child = replace(child, handed_to_host=(*child.handed_to_host, color))
    return child.with_grants(parent.grants)


def _open(tx: GameTransaction, parent: HostedGame, asking: tuple[Color, ...]) -> GameResult:
    # On its parent's shard, so that the two commit together and there is only ever one.
    game_id = keys.new_id("game", keys.shard_of(parent.game.id))
    noted = decide(parent.game, parent.dice, commands.NoteRematch(game_id), parent.time(tx.now))
    policy.admit_to_game(tx.context, parent.game.options.app_id)
    tx.charge_once(Limit.CREATING)
    series = f"rematch of {commitment_to(parent.dice.secret)}"
    dice = parent.dice.for_rematch(tx.services.chance.dice_secret(tx.writes, series))
    request = rematch_request(parent.game, asking)
    roster = [_again(tx, parent.person_in(seat.color)) for seat in request.seats if seat.color]
    metadata = parent.metadata if _may_set_metadata(tx.context, parent) else {}
    request = request._replace(options=replace(request.options, metadata=metadata))
    is_taken_over = tx.context.is_app and parent.host_player_id  # the table is now the app's
    game, events = creation.create(game_id, request, dice, parent.time(tx.now))
    # The tokens carry over.
    child = replace(
        parent,
        game=game,
        dice=dice,
        join_code=join_code_for(game),
        removed=(),
        former_searches=(),
        friends=(),
        roster=tuple(roster),
        host_player_id=None if is_taken_over else parent.host_player_id,
        host_token_hash=b"" if is_taken_over else parent.host_token_hash,
        by_invitation=tx.context.is_app,
        faults=(),
        disqualified=(),
        edited_metadata=None,
        created_by=Origin.APP if tx.context.is_app else Origin.PLAYER,
    )
    result = tx.save_game(None, child, events)  # first, so that the feed names no unknown game
    tx.save_game(parent, parent.with_game(noted.game), noted.events)
    return result


def _may_set_metadata(context: Context, parent: HostedGame) -> bool:
    """It may name a stake, which two players must not be able to play for again by themselves."""
    audience, options = audience_of(context, parent), parent.game.options
    is_backend = audience.is_app or (audience.is_host and not parent.host_player_id)
    return is_backend or policy.allows(context, options.app_id, Right.METADATA)


def _again(tx: GameTransaction, person: Person) -> Person:
    """A guest may have been linked since the game was played."""
    is_apps_guest = tx.found and tx.found.game.options.app_id and not person.external_id
    if is_apps_guest and (player := find_player(tx.services, person.player_id or "")):
        return Person(person.name, player.id, player.external_id)
    return NOBODY if person.is_erased else person
