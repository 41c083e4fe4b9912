"""A game's life as its host sees it: creating, aborting and deleting."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game import commands, creation
from ludo.game.creation import Controls, GameRequest
from ludo.game.decide import Decision
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.fold import replay
from ludo.game.game import Game, Status
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Refusal
from ludo.pacing import paced
from ludo.store import join_codes, keys
from ludo.store.games import Loaded
from ludo.store.staging import Change
from ludo.usecases import access, ledger
from ludo.usecases.acting import act
from ludo.usecases.call import Call, digest
from ludo.usecases.ledger import Outcome, Update
from ludo.views.game import Audience


class Created(NamedTuple):
    outcome: Outcome
    host_token: str
    seat_tokens: dict[Color, str]
    join_code: str | None


# Given an id, dice and the time: a new game's events, and the dice that it plays on with.
Opener = Callable[[str, Dice, int], tuple[Decision, Dice]]


def create(call: Call, request: GameRequest) -> Created:
    def open_game(game_id: str, dice: Dice, now: int) -> tuple[Decision, Dice]:
        return creation.create(game_id, request, dice, now), dice

    return host(call, request.controls, open_game)


def host(call: Call, controls: Controls, open_game: Opener) -> Created:
    """Stores a new game, and gives out its tokens."""
    if call.credential is not None:
        detail = "A seat or host token cannot create a game. Send no credential."
        raise Refusal(Code.UNAUTHORIZED, detail)
    # A repeat must look for its receipt on the same shard.
    game_id = keys.new_game_id(keys.shard_for(call.receipt_id or secrets.token_bytes(1)))
    fresh = Dice.make(secrets.token_bytes(SECRET_BYTES), controls.seed, controls.dice)
    nonce = secrets.token_bytes(16)

    def plan(loaded: Loaded) -> Update:
        (game, events), dice = open_game(game_id, fresh, loaded.now)
        players = [seat.color for seat in game.seats if seat.has_player]
        hosted = HostedGame(
            game,
            dice,
            host_token_hash=digest(call.mint("host", nonce)),
            seat_token_hashes={color: digest(call.mint("seat", nonce, color)) for color in players},
            join_code=join_code_for(game),
            manual_now=loaded.now if controls.manual_clock else None,
        )
        return Update(None, hosted, events, nonce)

    outcome = ledger.transact(call, game_id, plan)
    # From the events, so that a retry gets the same however the seats have changed since.
    first = replay(paced(outcome.events)) if outcome.replayed else outcome.hosted.game
    return Created(
        outcome._replace(audience=Audience(is_host=True)),
        call.mint("host", outcome.nonce),
        {s.color: call.mint("seat", outcome.nonce, s.color) for s in first.seats if s.has_player},
        outcome.hosted.join_code if first.has_open_seat else None,
    )


def join_code_for(game: Game) -> str | None:
    """Any waiting game needs one, since a player may leave it."""
    waiting = game.status is Status.WAITING
    return join_codes.new_code(keys.shard_of(game.id)) if waiting else None


def abort(call: Call, game_id: str, expected_version: int | None = None) -> Outcome:
    def command_for(hosted: HostedGame, audience: Audience) -> commands.Abort:
        access.require_right_to_end(hosted.game, audience)
        return commands.Abort()

    return act(call, game_id, expected_version, command_for)


def delete(call: Call, game_id: str) -> None:
    def attempt() -> bool:
        hosted = ledger.existing(ledger.load(call.backend, game_id))
        access.require_right_to_end(hosted.game, access.authenticate(call, hosted))
        return call.backend.games.commit([Change(game_id, hosted, None)])

    ledger.until_committed(attempt)
