import secrets
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game import commands, seating
from ludo.game.accounts import Identity
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Refusal
from ludo.game.seats import Seat
from ludo.store import join_codes
from ludo.store.games import Loaded
from ludo.usecases import ledger, limits
from ludo.usecases.access import Access
from ludo.usecases.accounts.lookup import admit_to_game, current_player, identity_of
from ludo.usecases.call import Call, digest
from ludo.usecases.ledger import Outcome, Update
from ludo.usecases.limits import Limit
from ludo.usecases.retries import one_body_a_key


class Newcomer(NamedTuple):
    identity: Identity
    name: str | None
    color: Color | None = None
    bots_after_ms: int | None = None


class Joined(NamedTuple):
    outcome: Outcome
    color: Color
    seat_token: str


def join(
    call: Call,
    join_code: str,
    name: str | None = None,
    color: Color | None = None,
    external_id: str | None = None,
    expected_version: int | None = None,
) -> Joined:
    newcomer = introduce(call, name, external_id)._replace(color=color)

    def plan(loaded: Loaded) -> Update:
        hosted = ledger.existing(loaded)
        app_id = Access(call, hosted).game.options.app_id
        admit_to_game(call, app_id)
        if call.account and call.app_id != app_id:
            detail = "That game is not of this credential's app. Join it with no credential."
            raise Refusal(Code.FORBIDDEN, detail)
        hosted.game.require_version(expected_version)
        return seat(call, hosted, newcomer, loaded.now)

    with one_body_a_key(call):
        return joined(call, ledger.transact(call, _find(call, join_code), plan))


def introduce(call: Call, name: str | None, external_id: str | None) -> Newcomer:
    if external_id is not None:
        call.require_app()
        return Newcomer(identity_of(call, external_id), name)
    if player := current_player(call):
        return Newcomer(player.identity, name or player.name)
    return Newcomer(Identity(None, None), name)


def seat(call: Call, hosted: HostedGame, newcomer: Newcomer, now: int) -> Update:
    """A player who is at the table already gets another token for the same seat."""
    game, identity = hosted.game, newcomer.identity
    own = next((seat.color for seat in game.seats if identity.holds(seat)), None)
    command: commands.Command
    if own and not game.is_over:
        color, command = own, commands.Accept((own,))
    else:
        color = seating.open_seat(game, newcomer.color)
        bots_at = None if newcomer.bots_after_ms is None else now + newcomer.bots_after_ms
        command = commands.Join(
            Seat(color, name=newcomer.name, bots_at=bots_at, **identity._asdict())
        )
    return with_new_token(call, ledger.decided(hosted, command, now), color)


def with_new_token(call: Call, update: Update, color: Color) -> Update:
    nonce = secrets.token_bytes(16)
    after = update.after.with_seat_token(color, digest(call.mint("seat", nonce, color)))
    return update._replace(after=after, nonce=nonce, color=color)


def joined(call: Call, outcome: Outcome) -> Joined:
    assert outcome.color
    token = call.mint("seat", outcome.nonce, outcome.color)
    audience = outcome.audience._replace(colors=outcome.hosted.colors_held_by(digest(token)))
    return Joined(outcome._replace(audience=audience), outcome.color, token)


def _find(call: Call, typed: str) -> str:
    # Checked first: a guesser who was still told of a right code would not be slowed at all.
    limits.check(call, Limit.WRONG_CODES)
    code = join_codes.tidy(typed)
    if code is None or (game_id := call.backend.games.find(code)) is None:
        limits.count(call, Limit.WRONG_CODES)
        raise Refusal(Code.NOT_FOUND, "No game has this join code. Check it with the host.")
    return game_id
