"""Getting people to one table: joining by code, starting, and playing again."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import commands, creation, seating
from ludo.game.dice import SECRET_BYTES
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Refusal
from ludo.game.rematch import rematch_request
from ludo.game.seats import Seat
from ludo.store import join_codes, keys
from ludo.store.games import Loaded
from ludo.usecases import access, ledger
from ludo.usecases.access import SeatChoice
from ludo.usecases.acting import act
from ludo.usecases.call import Call, digest
from ludo.usecases.hosting import join_code_for
from ludo.usecases.ledger import Outcome, Update
from ludo.views.game import Audience


class Joined(NamedTuple):
    outcome: Outcome
    color: Color
    seat_token: str


def join(
    call: Call,
    join_code: str,
    name: str | None = None,
    color: Color | None = None,
    expected_version: int | None = None,
) -> Joined:
    code = join_codes.tidy(join_code)
    if code is None or (game_id := call.backend.games.find(code)) is None:
        raise Refusal(Code.NOT_FOUND, "No game has this join code. Check it with the host.")

    def plan(loaded: Loaded) -> Update:
        hosted = ledger.existing(loaded)
        access.authenticate(call, hosted)
        hosted.game.require_version(expected_version)
        return seat(
            call, hosted, Seat(seating.open_seat(hosted.game, color), name=name), loaded.now
        )

    return joined(call, ledger.transact(call, game_id, plan))


def seat(call: Call, hosted: HostedGame, newcomer: Seat, now: int) -> Update:
    nonce, color = secrets.token_bytes(16), newcomer.color
    update = ledger.decided(hosted, commands.Join(newcomer), now)
    after = update.after.with_seat_token(color, digest(call.mint("seat", nonce, color)))
    return update._replace(after=after, nonce=nonce, color=color)


def joined(call: Call, outcome: Outcome) -> Joined:
    assert outcome.color
    token = call.mint("seat", outcome.nonce, outcome.color)
    audience = outcome.audience
    if outcome.hosted.seat_token_hashes.get(outcome.color) == digest(token):
        audience = audience._replace(colors=(outcome.color,))
    return Joined(outcome._replace(audience=audience), outcome.color, token)


def start(
    call: Call, game_id: str, open_seats: str, expected_version: int | None = None
) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.Start:
        access.require_host(audience)
        return commands.Start(with_bots=open_seats == "bots")

    return act(call, game_id, expected_version, command_for)


def rematch(
    call: Call, game_id: str, seat: SeatChoice, expected_version: int | None = None
) -> Outcome:
    """Answers with the new game. Asked of that game itself, it accepts the invitation."""

    def plan(loaded: Loaded) -> Update:
        hosted, now = ledger.existing(loaded), loaded.now
        game = hosted.game
        asking = access.acting_seats(game, access.authenticate(call, hosted), seat)
        # Another seat's asking first is no reason to refuse this one.
        if not (game.rematch_id and expected_version == game.version - 1):
            game.require_version(expected_version)
        if game.rematch_id:
            child = ledger.existing(ledger.load(call.backend, game.rematch_id))
            still_held = access.seats_allowed(child.game, access.audience_of(call, child))
            accept = commands.Accept(tuple(color for color in asking if color in still_held))
            return ledger.decided(child, accept, now)
        if not game.is_over and any(seat.invited for seat in game.seats):
            return ledger.decided(hosted, commands.Accept(asking), now)
        return _new_rematch(hosted, asking, now)

    return ledger.transact(call, game_id, plan)


def _new_rematch(parent: HostedGame, asking: tuple[Color, ...], now: int) -> Update:
    # On its parent's shard, so that the two commit together and there is only ever one.
    game_id = keys.new_game_id(keys.shard_of(parent.game.id))
    noted = ledger.decided(parent, commands.NoteRematch(game_id), now)
    dice = parent.dice.for_rematch(secrets.token_bytes(SECRET_BYTES))
    request = rematch_request(parent.game, asking)
    game, events = creation.create(game_id, request, dice, parent.time(now))
    child = replace(parent, game=game, dice=dice, join_code=join_code_for(game))
    return Update(None, child, events, also=noted)
