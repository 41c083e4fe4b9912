"""A game's life as its host sees it: creating, starting, aborting and deleting."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import commands, creation
from ludo.game.accounts import Player
from ludo.game.creation import Controls, GameRequest
from ludo.game.decide import Decision
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.feed import DELETED, Removal
from ludo.game.fold import replay
from ludo.game.game import Game, Status
from ludo.game.hosted import HostedGame
from ludo.game.options import Options
from ludo.game.refusals import Code, Refusal
from ludo.game.seats import SeatKind
from ludo.pacing import paced
from ludo.store import join_codes, keys
from ludo.store.games import Loaded
from ludo.store.staging import Change
from ludo.usecases import ledger
from ludo.usecases.access import Access
from ludo.usecases.accounts.lookup import current_player
from ludo.usecases.acting import act
from ludo.usecases.call import Call, digest
from ludo.usecases.ledger import Outcome, Update
from ludo.usecases.limits import Limit
from ludo.usecases.retries import until_committed


class Created(NamedTuple):
    outcome: Outcome
    host_token: str
    seat_tokens: dict[Color, str]
    join_code: str | None


class Opened(NamedTuple):
    decision: Decision
    dice: Dice  # to play on with
    history: int = 0  # how many of its events are imported


def create(call: Call, request: GameRequest) -> Created:
    request = request._replace(options=owned(call, request.options))
    if player := current_player(call):
        request = _with_player_seated(request, player)

    def open_game(game_id: str, dice: Dice, now: int) -> Opened:
        return Opened(creation.create(game_id, request, dice, now), dice)

    return host(call, request.controls, open_game)


def owned(call: Call, options: Options) -> Options:
    return replace(
        options, app_id=call.app_id, host_player_id=call.player.id if call.player else None
    )


def host(call: Call, controls: Controls, open_game: Callable[[str, Dice, int], Opened]) -> Created:
    """Stores the game that `open_game` makes of an id, dice and the time. Gives out tokens."""
    call.admit()
    # A repeat must look for its receipt on the same shard.
    game_id = keys.new_game_id(keys.shard_for(call.receipt_id or secrets.token_bytes(1)))
    fresh = Dice.make(secrets.token_bytes(SECRET_BYTES), controls.seed, controls.dice)
    nonce = secrets.token_bytes(16)

    def plan(loaded: Loaded) -> Update:
        (game, events), dice, history = open_game(game_id, fresh, loaded.now)
        players = [seat.color for seat in game.seats if seat.has_player]
        hosted = HostedGame(
            game,
            dice,
            host_token_hash=digest(call.mint("host", nonce)),
            seat_token_hashes={color: digest(call.mint("seat", nonce, color)) for color in players},
            join_code=join_code_for(game),
            manual_now=loaded.now if controls.manual_clock else None,
        )
        return Update(None, hosted, events, nonce, history=history)

    outcome = ledger.transact(call, game_id, plan, Limit.CREATING)
    # From the events, so that a retry gets the same however the seats have changed since.
    first = replay(paced(outcome.events)) if outcome.replayed else outcome.hosted.game
    return Created(
        outcome._replace(audience=outcome.audience._replace(is_host=True)),
        call.mint("host", outcome.nonce),
        {s.color: call.mint("seat", outcome.nonce, s.color) for s in first.seats if s.has_player},
        outcome.hosted.join_code if first.has_open_seat else None,
    )


def join_code_for(game: Game) -> str | None:
    """Any waiting game needs one, since a player may leave it."""
    waiting = game.status is Status.WAITING
    return join_codes.new_code(keys.shard_of(game.id)) if waiting else None


def start(
    call: Call, game_id: str, open_seats: str, expected_version: int | None = None
) -> Outcome:
    def command_for(access: Access) -> commands.Start:
        access.require_host()
        return commands.Start(with_bots=open_seats == "bots")

    return act(call, game_id, expected_version, command_for)


def abort(call: Call, game_id: str, expected_version: int | None = None) -> Outcome:
    def command_for(access: Access) -> commands.Abort:
        access.require_right_to_end()
        return commands.Abort()

    return act(call, game_id, expected_version, command_for)


def delete(call: Call, game_id: str) -> None:
    def attempt() -> bool:
        loaded = ledger.load(call.backend, game_id)
        Access(call, hosted := ledger.existing(loaded)).require_right_to_end()
        removal = Removal(DELETED, loaded.now)
        return call.backend.games.commit([Change(game_id, hosted, None, removal=removal)])

    until_committed(attempt)


def _with_player_seated(request: GameRequest, player: Player) -> GameRequest:
    """In the first human seat."""
    seats = list(request.seats)
    if any(seat.external_id not in (None, player.external_id) for seat in seats):
        raise Refusal(
            Code.FORBIDDEN, "A player cannot seat others by external_id. Leave seats open."
        )
    first = next((n for n, seat in enumerate(seats) if seat.kind is SeatKind.HUMAN), None)
    if first is not None:
        name = seats[first].name or player.name
        seats[first] = seats[first]._replace(
            name=name, player_id=player.id, external_id=player.external_id
        )
    return request._replace(seats=seats)
