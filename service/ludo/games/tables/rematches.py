import secrets

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.game import commands, creation
from ludo.game.decide import advance, decide
from ludo.game.dice import SECRET_BYTES
from ludo.game.game import Game, Status
from ludo.game.rematch import rematch_request
from ludo.games.access import Access, SeatChoice, audience_of
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame, Origin
from ludo.games.tables import joining
from ludo.players.lookup import admit_to_game, player_with
from ludo.players.model import Identity, Person
from ludo.store import documents, keys
from ludo.store.limits import Limit
from ludo.store.transaction import GameResult, GameTransaction, transact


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
            child = context.services.games.read(game.rematch_id, limit=1).hosted  # checks its log
            tx.catch_up(child)
            # A key that asks for every seat does not undo anyone's refusal.
            returning = access.audience.colors if seat == SeatChoice() else asking
            return _ask_again(tx, hosted, child, asking, returning)
        tx.catch_up(hosted)
        if game.status is Status.WAITING and any(seat.invited for seat in game.seats):
            for color in asking:
                policy.require_player_on_ladder(game.options, Identity(*game.seat(color).ids))
            return tx.apply(hosted, commands.Accept(asking))
        return _open(tx, hosted, asking)

    return transact(context, documents.game(game_id), change)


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
        color, person = seat.color, Person(Identity(seat.player_id, seat.external_id), seat.name)
        is_open = after.game.status is Status.WAITING and color in after.free_seats
        if (
            is_open
            and seat.has_player
            and color not in child.removed
            and not joining.seat_of(after, person)
        ):
            after, more = advance(after, commands.Join(joining.new_seat(color, person)), now)
            after = _with_tokens_of(parent, after, color)
            joining.charge_for_seat(tx)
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
    game_id = keys.new_game_id(keys.shard_of(parent.game.id))
    noted = decide(parent.game, parent.dice, commands.NoteRematch(game_id), parent.time(tx.now))
    admit_to_game(tx.context, parent.game.options.app_id)
    tx.charge_once(Limit.CREATING)
    dice = parent.dice.for_rematch(secrets.token_bytes(SECRET_BYTES))
    request = rematch_request(_with_current_ids(tx, parent.game), asking)
    metadata = parent.metadata if _may_set_metadata(tx.context, parent) else {}
    options, host_token_hash = replace(request.options, metadata=metadata), parent.host_token_hash
    if tx.context.is_app and options.host_player_id:  # the table is now the app's, and not theirs
        options, host_token_hash = replace(options, host_player_id=None), b""
    request = request._replace(options=options)
    game, events = creation.create(game_id, request, dice, parent.time(tx.now))
    # The tokens carry over.
    child = replace(
        parent,
        game=game,
        dice=dice,
        join_code=join_code_for(game),
        removed=(),
        host_token_hash=host_token_hash,
        by_invitation=tx.context.is_app,
        former_players=(),
        erased=(),
        faults=(),
        disqualified=(),
        edited_metadata=None,
        origin=Origin.APP if tx.context.is_app else Origin.PLAYER,
    )
    result = tx.save_game(None, child, events)  # first, so that the feed names no unknown game
    tx.save_game(parent, parent.with_game(noted.game), noted.events)
    return result


def _may_set_metadata(context: Context, parent: HostedGame) -> bool:
    """It may name a stake, which two players must not be able to play for again by themselves."""
    audience, options = audience_of(context, parent), parent.game.options
    is_backend = audience.is_app or (audience.is_host and not options.host_player_id)
    return is_backend or policy.allows(context, options.app_id, Right.METADATA)


def _with_current_ids(tx: GameTransaction, game: Game) -> Game:
    """Someone may have signed up, or been linked, since the game was played."""
    seats = {seat.color: seat for seat in game.seats}
    for seat in game.known_seats if game.options.app_id else ():
        if not all(seat.ids) and (
            player := player_with(tx.context.services, game.options.app_id, Identity(*seat.ids))
        ):
            has_two_seats = sum(map(player.identity.holds, game.seats)) > 1
            if not has_two_seats:
                seats[seat.color] = replace(seat, **player.identity._asdict())
    return replace(game, seats=tuple(seats.values()))
