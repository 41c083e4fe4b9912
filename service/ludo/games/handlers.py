"""What a ban, a link or a deletion does to one of the player's games."""

from collections.abc import Callable

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Refusal
from ludo.feed.model import DELETED
from ludo.game import commands
from ludo.game.decide import advance
from ludo.game.events import Actor, Event
from ludo.game.game import LONGEST_LOG, Game, Status
from ludo.game.options import Options
from ludo.game.rewriting import rewritten
from ludo.game.seats import Seat
from ludo.games.model import NOBODYS_TOKEN, HostedGame, Ids
from ludo.players.model import Change, FollowUp
from ludo.store import documents
from ludo.store.services import Services
from ludo.store.transaction import GameResult, GameTransaction, transact

Changed = tuple[HostedGame, list[Event]]


def concerns(job: FollowUp, hosted: HostedGame) -> bool:
    """False once the change has been made."""
    game, seats = hosted.game, _seats(job, hosted.game)
    match job.change:
        case Change.DELETION:
            was_seated = any(_is_theirs(job, game, ids) for ids in hosted.former_players)
            return was_seated or _is_host(job, game) or bool(seats)
        case _ if game.is_over:
            return False
        case Change.BAN:
            return any(seat.color not in hosted.disqualified for seat in seats)
        case Change.UNBAN:
            return any(seat.color in hosted.disqualified for seat in seats)
        case Change.LINK if len(seats) > 1:
            return not hosted.has_twin_seats
        case Change.LINK:
            return any(seat.external_id is None for seat in seats)


def carry_out(services: Services, job: FollowUp, game_id: str) -> bool:
    """False if the game has just gone, or is damaged and takes no change."""

    def change(tx: GameTransaction) -> GameResult:
        if job.change is Change.DELETION and tx.is_damaged:  # so their name cannot be taken out
            return tx.delete_game(tx.game(may_be_damaged=True), DELETED)
        tx.catch_up(hosted := tx.game())
        if not concerns(job, hosted):
            return tx.save_game(hosted, hosted)
        result = tx.save_game(hosted, *STEPS[job.change](tx, job, hosted))
        tx.writes.needs_room, tx.writes.allow_oom = False, True
        return result

    try:
        transact(Context.of_service(services), documents.game(game_id), change)
    except Refusal:
        return False
    return True


def _ban(tx: GameTransaction, job: FollowUp, hosted: HostedGame) -> Changed:
    step = commands.Leave if hosted.game.status is Status.WAITING else commands.HandToBot
    seats = _seats(job, hosted.game)
    return _for_each(tx, _disqualify(hosted, seats), seats, lambda seat: step(seat.color))


def _unban(tx: GameTransaction, job: FollowUp, hosted: HostedGame) -> Changed:
    theirs = [seat.color for seat in _seats(job, hosted.game)]
    others = tuple(color for color in hosted.disqualified if color not in theirs)
    return replace(hosted, disqualified=others), []


def _link(tx: GameTransaction, job: FollowUp, hosted: HostedGame) -> Changed:
    def linked(seat: Seat) -> Seat:
        is_theirs = seat.player_id == job.identity.player_id
        return replace(seat, external_id=job.identity.external_id) if is_theirs else seat

    if len(_seats(job, hosted.game)) > 1:  # the seats stay as they are, or it would count twice
        return replace(hosted, has_twin_seats=True), []
    return replace(hosted, game=_rewrite(tx, hosted.game, linked, hosted.game.options)), []


def _erase(tx: GameTransaction, job: FollowUp, hosted: HostedGame) -> Changed:
    """They resign only once they are anonymous, so that no new feed item names them."""
    game, options, seats = hosted.game, hosted.game.options, _seats(job, hosted.game)

    def anonymous(seat: Seat) -> Seat:
        is_theirs = _is_theirs(job, game, seat.ids)
        return replace(seat, name=None, player_id=None, external_id=None) if is_theirs else seat

    if _is_host(job, game):
        options = replace(options, host_player_id=None)
        hosted = replace(
            hosted, origin=hosted.created_by, host_token_hash=NOBODYS_TOKEN, creator_left=True
        )
    colors = [seat.color for seat in seats]
    hosted = replace(
        _disqualify(hosted, seats),
        game=_rewrite(tx, game, anonymous, options),
        seat_token_hashes=hosted.seat_token_hashes | dict.fromkeys(colors, b""),
        former_players=tuple(
            ids for ids in hosted.former_players if not _is_theirs(job, game, ids)
        ),
        erased=() if game.status is Status.WAITING else (*hosted.erased, *colors),
    )
    return _for_each(tx, hosted, seats, lambda seat: commands.Resign(seat.color, Actor.SERVICE))


STEPS = {
    Change.BAN: _ban,
    Change.UNBAN: _unban,
    Change.LINK: _link,
    Change.DELETION: _erase,
}


def _disqualify(hosted: HostedGame, seats: list[Seat]) -> HostedGame:
    """A seat that has finished can neither resign nor go to a bot, and must lose all the same."""
    if hosted.game.status is not Status.ACTIVE:
        return hosted
    colors = dict.fromkeys((*hosted.disqualified, *(seat.color for seat in seats)))
    return replace(hosted, disqualified=tuple(colors))


def _for_each(
    tx: GameTransaction,
    hosted: HostedGame,
    seats: list[Seat],
    command: Callable[[Seat], commands.Command],
) -> Changed:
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


def _is_host(job: FollowUp, game: Game) -> bool:
    return game.options.host_player_id == job.identity.player_id


def _is_theirs(job: FollowUp, game: Game, ids: Ids) -> bool:
    """After a deletion, the external id may be someone new's."""
    player_id, external_id = ids
    if player_id is not None:
        return player_id == job.identity.player_id
    is_in_time = job.change is not Change.DELETION or game.created_at <= job.at
    return is_in_time and external_id is not None and external_id == job.identity.external_id


def _is_seated(game: Game, seat: Seat) -> bool:
    return not game.is_over and game.match.is_playing(seat.color) and not seat.left
