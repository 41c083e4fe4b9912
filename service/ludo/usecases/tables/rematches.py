import secrets

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import commands, creation
from ludo.game.dice import SECRET_BYTES
from ludo.game.hosted import HostedGame
from ludo.game.rematch import rematch_request
from ludo.store import keys
from ludo.store.games import Loaded
from ludo.usecases import ledger, limits
from ludo.usecases.access import Access, SeatChoice, audience_of
from ludo.usecases.accounts.lookup import admit_to_game
from ludo.usecases.call import Call
from ludo.usecases.hosting import join_code_for
from ludo.usecases.ledger import Outcome, Update
from ludo.usecases.limits import Limit


def rematch(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    """Answers with the new game. Asked of that game itself, it accepts the invitation."""

    def plan(loaded: Loaded) -> Update:
        hosted, now = ledger.existing(loaded), loaded.now
        game = hosted.game
        asking = Access(call, hosted).one_or_all_seats(seat)
        # Another seat's asking first is no reason to refuse this one.
        if not (game.rematch_id and expected_version == game.version - 1):
            game.require_version(expected_version)
        if game.rematch_id:
            child = ledger.existing(ledger.load(call.backend, game.rematch_id))
            return ledger.decided(child, commands.Accept(_still_held(call, child, asking)), now)
        if not game.is_over and any(seat.invited for seat in game.seats):
            return ledger.decided(hosted, commands.Accept(asking), now)
        return _open(call, hosted, asking, now)

    return ledger.transact(call, game_id, plan)


def _still_held(call: Call, child: HostedGame, asking: tuple[Color, ...]) -> tuple[Color, ...]:
    is_host, colors, _ = audience_of(call, child)
    held = Access(call, child).seats if is_host else colors
    return tuple(color for color in asking if color in held)


def _open(call: Call, parent: HostedGame, asking: tuple[Color, ...], now: int) -> Update:
    # On its parent's shard, so that the two commit together and there is only ever one.
    game_id = keys.new_game_id(keys.shard_of(parent.game.id))
    noted = ledger.decided(parent, commands.NoteRematch(game_id), now)
    admit_to_game(call, parent.game.options.app_id)
    limits.charge(call, Limit.CREATING)
    dice = parent.dice.for_rematch(secrets.token_bytes(SECRET_BYTES))
    request = rematch_request(parent.game, asking)
    game, events = creation.create(game_id, request, dice, parent.time(now))
    child = replace(parent, game=game, dice=dice, join_code=join_code_for(game))
    return Update(None, child, events, also=noted)
