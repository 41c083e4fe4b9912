"""Applies a game's result to its ladder and its players, who are on other shards.

The commit that ends the game queues this job. Each part leaves a mark in its own commit, so the
job can be run again after a crash, or by two workers at once.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ludo.context import Context
from ludo.engine.color import Color
from ludo.game.events import Event
from ludo.game.game import LONGEST_LOG, Game
from ludo.game.results import Results, is_rated, no_shows, results_of
from ludo.game.seats import Seat
from ludo.games.model import HostedGame
from ludo.games.storage.timers import results_job
from ludo.players import lookup
from ludo.players import signing_in as players
from ludo.players.model import Player
from ludo.results import ratings
from ludo.results.model import Career, OtherSeat, PlayerResult, Totals
from ludo.results.ratings import Rating
from ludo.results.storage import Ladder
from ludo.store import careers, codec, documents, keys
from ludo.store import marks as once
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.marks import Mark
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.services import Services
from ludo.store.transaction import MAX_ATTEMPTS, Result, Transaction, transact


def attend(services: Services, job: Job) -> None:
    _record(services, keys.with_kind("game", job.name))


def record_if_pending(services: Services, game: Game) -> None:
    """Before a game is removed, since the job reads it."""
    if game.is_over and services.games.timers.is_scheduled(results_job(game.id)):
        _record(services, game.id)


def _record(services: Services, game_id: str) -> None:
    database = services.database
    _, hosted, _, log, _ = documents.load(database, documents.game(game_id), limit=LONGEST_LOG)
    if hosted and hosted.game.is_over:
        services.games.endings.require_safe(hosted.game)
        game, rated = hosted.game, _rated_players(services, hosted)
        results = results_of(game, hosted.disqualified)
        ladder = Ladder(database, game.options.app_id, game.options.ladder or "")
        marks = [Mark(ladder.shard, game_id, "ladder")] if rated else []
        changes = _rate(services, game, results, ladder, rated, marks[0]) if rated else {}
        for seat in game.known_seats:
            marks.append(Mark(keys.shard_of(_career_id(game, seat)), game_id, seat.color))
            result = _result(game, results, seat, changes.get(seat.color))
            _add_to_career(services, game, log, seat, result, marks[-1])
        for player in rated.values():  # a deletion or a ban meanwhile may have missed this ladder
            if (now := lookup.find_player(services, player.id)) is None:
                ladder.remove(player.id)
            elif now.banned != player.banned:
                ladder.show(player.id, not now.banned)
        once.let_expire(database, marks)
    services.games.timers.cancel(commit := Commit(allow_oom=True), results_job(game_id))
    commit.send(database)


def _rated_players(services: Services, hosted: HostedGame) -> dict[Color, Player]:
    """Empty if the game is not rated. One who has been deleted stands in with a blank."""
    game = hosted.game
    context, found = Context.of_service(services, game.options.app_id), {}
    for seat in game.known_seats if is_rated(hosted) else ():
        if seat.player_id:
            player = lookup.find_player(services, seat.player_id)
            found[seat.color] = player or Player(seat.player_id, created_at=0)
        elif seat.external_id:
            found[seat.color] = players.member(context, seat.external_id, seat.name)
    return found if len({player.id for player in found.values()}) == len(found) else {}


def _rate(
    services: Services,
    game: Game,
    results: Results,
    ladder: Ladder,
    rated: Mapping[Color, Player],
    mark: Mark,
) -> dict[Color, int]:
    """The change in each rating as shown, which the mark keeps for a second run."""
    for _ in range(MAX_ATTEMPTS):
        if done := mark.read(services.database):
            return codec.decode(dict[Color, int], done)
        stored = ladder.ratings([player.id for player in rated.values()])
        before = dict.fromkeys(game.colors, Rating())
        before |= {
            color: stored[player.id] for color, player in rated.items() if player.id in stored
        }
        after = ratings.after_game(game.match.rules, results, before)
        commit = Commit(allow_oom=True)
        changes = {color: after[color].shown - before[color].shown for color in rated}
        mark.stage(commit, codec.encode(changes))
        for color, player in rated.items():
            if player.created_at:
                ladder.stage(
                    commit, player.id, stored.get(player.id), after[color], not player.banned
                )
        if commit.send(services.database):
            return changes
    raise Unavailable(f"Rating a game lost {MAX_ATTEMPTS} races in a row.")


def _add_to_career(
    services: Services,
    game: Game,
    log: Sequence[Event],
    seat: Seat,
    result: PlayerResult | None,
    mark: Mark,
) -> None:
    career_id = _career_id(game, seat)
    totals = Totals.of_seat(seat.color, log) if result else Totals()
    totals = replace(totals, no_shows=int(seat.color in no_shows(game)))

    def add(tx: Transaction[Career]) -> Result[Career]:
        career = tx.found or Career()
        player = lookup.find_player(services, seat.player_id) if seat.player_id else None
        if mark.read(services.database) or (seat.player_id and not player):
            return Result(career, tx.now, Receipt(b""))
        if player:
            documents.expect(tx.writes, documents.player(player.id), player)  # is not deleted
        tx.writes.allow_oom = True
        mark.stage(tx.writes)
        if result:
            careers.stage_result(tx.writes, career_id, result)
        since = min(career.since or tx.now, game.finished_at or tx.now)
        ladder = result.ladder if result else None
        ladders = tuple(dict.fromkeys((*career.ladders, ladder))) if ladder else career.ladders
        return tx.save(Career(*seat.ids, seat.name, career.totals + totals, ladders, since))

    transact(Context.of_service(services), documents.career(career_id), add)


def _result(game: Game, results: Results, seat: Seat, change: int | None) -> PlayerResult | None:
    """None for a game that was aborted."""
    places = {color: result.place for color, result in results.items() if result.place}
    if not places:
        return None

    def other(seat: Seat) -> OtherSeat:
        if seat in game.known_seats:
            return OtherSeat(seat.color, places[seat.color], _career_id(game, seat))
        level = None if seat.has_player else seat.level
        return OtherSeat(seat.color, places[seat.color], name=seat.name, level=level)

    side = game.match.rules.side(seat.color)
    return PlayerResult(
        game.id,
        game.finished_at or 0,
        game.end_reason,
        seat.color,
        results[seat.color].won,
        places[seat.color],
        opponents=tuple(other(each) for each in game.seats if each.color not in side),
        partner=other(game.seat(seat.color.opposite)) if len(side) > 1 else None,
        ladder=None if change is None else game.options.ladder,
        rating_change=change,
        tied=results[seat.color].tied,
    )


def _career_id(game: Game, seat: Seat) -> str:
    return careers.id_for(
        seat.player_id or lookup.id_for(game.options.app_id, seat.external_id or "")
    )
