"""What a ban, a link or a deletion does to one of the player's games."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ludo.accounts.players import Change, FollowUp
from ludo.errors import Refusal
from ludo.game import commands
from ludo.game.decide import advance
from ludo.game.events import Actor, Event
from ludo.game.game import LONGEST_LOG, Game, Status
from ludo.game.hosted import HostedGame, Ids
from ludo.game.options import Options
from ludo.game.rewriting import rewritten
from ludo.game.seats import Seat
from ludo.store import documents
from ludo.usecases.context import Context
from ludo.usecases.services import Services
from ludo.usecases.transaction import GameResult, GameTransaction, transact


def concerns(job: FollowUp, hosted: HostedGame) -> bool:
    """False once the change has been made."""
    game, (player_id, external_id) = hosted.game, job.identity
    if job.change is Change.BAN:
        return any(_is_seated(game, seat) and not seat.replaced for seat in _seats(job, game))
    if job.change is Change.LINK:
        # A game in which they have two seats stays as it is, or it would count twice.
        is_taken = any(seat.external_id == external_id for seat in game.seats)
        return not game.is_over and not is_taken and bool(_seats(job, game))
    was_seated = any(_is_theirs(job, game, ids) for ids in hosted.former_players)
    return was_seated or game.options.host_player_id == player_id or bool(_seats(job, game))


def carry_out(services: Services, job: FollowUp, game_id: str) -> None:
    def change(tx: GameTransaction) -> GameResult:
        tx.catch_up(hosted := tx.game())
        if not concerns(job, hosted):
            return tx.save_game(hosted, hosted)
        step = {Change.BAN: _unseat, Change.LINK: _link, Change.DELETION: _erase}[job.change]
        result = tx.save_game(hosted, *step(tx, job, hosted))
        tx.writes.needs_room, tx.writes.allow_oom = False, True
        return result

    with suppress(Refusal):  # the game has just gone
        transact(Context.of_service(services), documents.game(game_id), change)


def _unseat(
    tx: GameTransaction, job: FollowUp, hosted: HostedGame
) -> tuple[HostedGame, list[Event]]:
    step = commands.Leave if hosted.game.status is Status.WAITING else commands.HandToBot
    return _for_each(tx, hosted, _seats(job, hosted.game), lambda seat: step(seat.color))


def _link(tx: GameTransaction, job: FollowUp, hosted: HostedGame) -> tuple[HostedGame, list[Event]]:
    def linked(seat: Seat) -> Seat:
        is_theirs = seat.player_id == job.identity.player_id
        return replace(seat, external_id=job.identity.external_id) if is_theirs else seat

    return replace(hosted, game=_rewrite(tx, hosted.game, linked, hosted.game.options)), []


def _erase(
    tx: GameTransaction, job: FollowUp, hosted: HostedGame
) -> tuple[HostedGame, list[Event]]:
    """They resign only once they are anonymous, so that no new feed item names them."""
    game, options, seats = hosted.game, hosted.game.options, _seats(job, hosted.game)

    def anonymous(seat: Seat) -> Seat:
        is_theirs = _is_theirs(job, game, seat.ids)
        return replace(seat, name=None, player_id=None, external_id=None) if is_theirs else seat

    if options.host_player_id == job.identity.player_id:
        options = replace(options, host_player_id=None)
        nobodys = secrets.token_bytes(len(hosted.host_token_hash))
        hosted = replace(
            hosted, origin=hosted.created_by, host_token_hash=nobodys, creator_left=True
        )
    colors = [seat.color for seat in seats]
    hosted = replace(
        hosted,
        game=_rewrite(tx, game, anonymous, options),
        seat_token_hashes=hosted.seat_token_hashes | dict.fromkeys(colors, b""),
        former_players=tuple(
            ids for ids in hosted.former_players if not _is_theirs(job, game, ids)
        ),
        erased=() if game.status is Status.WAITING else (*hosted.erased, *colors),
    )
    return _for_each(tx, hosted, seats, lambda seat: commands.Resign(seat.color, Actor.SERVICE))


def _for_each(
    tx: GameTransaction,
    hosted: HostedGame,
    seats: list[Seat],
    command: Callable[[Seat], commands.Command],
) -> tuple[HostedGame, list[Event]]:
    events: list[Event] = []
    for seat in seats:
        if _is_seated(hosted.game, seat):
            hosted, more = advance(hosted, command(seat), hosted.time(tx.now))
            events += more
    return hosted, events


def _rewrite(
    tx: GameTransaction, game: Game, revise: Callable[[Seat], Seat], options: Options
) -> Game:
    games = tx.context.services.games
    log = games.read(game.id, limit=LONGEST_LOG).events  # if that is newer, the commit fails
    game, changed = rewritten(game, log, revise, options)
    games.rewrite(tx.writes, game, log, changed)
    return game


def _seats(job: FollowUp, game: Game) -> list[Seat]:
    return [seat for seat in game.seats if _is_theirs(job, game, seat.ids)]


def _is_theirs(job: FollowUp, game: Game, ids: Ids) -> bool:
    """After a deletion, the external id may be someone new's."""
    player_id, external_id = ids
    if player_id is not None:
        return player_id == job.identity.player_id
    is_in_time = job.change is not Change.DELETION or game.created_at <= job.at
    return is_in_time and external_id is not None and external_id == job.identity.external_id


def _is_seated(game: Game, seat: Seat) -> bool:
    return not game.is_over and game.match.is_playing(seat.color) and not seat.left
