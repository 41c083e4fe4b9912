"""Applies a game's result to its ladder and its players, who are on other shards.

Each commit leaves a mark, so the job can be run again after a crash, or by two workers at once.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.games.messages import GameEnded, SeatEnding
from ludo.players import storage as players
from ludo.players.model import Player, Totals
from ludo.players.storage import PlayerTransaction
from ludo.results import ratings, storage
from ludo.results.model import OtherSeat, PlayerResult
from ludo.results.ratings import Rating
from ludo.results.storage import Ladder
from ludo.store import codec, keys, marks
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.marks import Mark
from ludo.store.services import Services
from ludo.store.transaction import MAX_ATTEMPTS

Seated = Mapping[Color, Player]


def record(services: Services, ended: GameEnded) -> None:
    seated, left_marks = _introduce(services, ended), []
    ladder = Ladder(services.database, ended.app_id, ended.ladder or "")
    is_rated = ended.ladder and len({player.id for player in seated.values()}) == len(seated)
    changes = {}
    if is_rated:
        left_marks.append(Mark(ladder.shard, ended.game_id, "ladder"))
        changes = _rate(services, ended, ladder, seated, left_marks[0])
    # Someone who turns out to have had two seats has the game once, with the better result.
    best_last = sorted(ended.seats, key=lambda seat: -seat.result.rank)
    for seat in {seated[s.color].id: s for s in best_last if s.color in seated}.values():
        result = _result(ended, seat, changes.get(seat.color))
        left_marks += _add(services, ended.game_id, seat, result)
    # Last, and for every seat: a ban or a deletion until now would not have known of this ladder.
    ids = {seat.player_id for seat in ended.seats} | {player.id for player in seated.values()}
    for player_id in filter(None, ids if is_rated else ()):
        storage.update_standing(services, ladder, player_id)
    marks.let_expire(services.database, left_marks)


def hand_over(services: Services, placeholder: Player, guest_id: str) -> None:
    """Gives a merged placeholder's results and totals to the guest who took its place."""
    database = services.database
    mark = Mark(keys.shard_of(guest_id), placeholder.id, "merged")

    def add(tx: PlayerTransaction, guest: Player) -> Player:
        taken = storage.results(database, placeholder.id)  # which are deleted once there is a mark
        if mark.read(database):
            return guest
        mark.stage(tx.writes)
        own = storage.results(database, guest.id)
        best_last = sorted([*own, *taken], key=lambda result: -result.place)
        storage.stage_all_results(tx.writes, guest.id, best_last)
        totals = guest.totals + placeholder.totals + _less_shared(own, taken)
        ladders = dict.fromkeys(guest.ladders + placeholder.ladders)
        return replace(guest, totals=totals, ladders=(*ladders,))

    players.update(services, guest_id, add)
    database.call("DEL", storage.results_key(placeholder.id))
    marks.let_expire(database, [mark])


def _introduce(services: Services, ended: GameEnded) -> Seated:
    """Gives every player a name to be shown by, before any opponent's result can refer to them."""

    def named(seat: SeatEnding, _: object, player: Player) -> Player:
        if ended.ladder and player.is_placeholder:  # a rating cannot be merged into another
            return replace(player, name=seat.name, is_placeholder=False)
        return player if player.name else replace(player, seat_name=seat.name)

    seated = {}
    for seat in ended.seats:
        player = players.find_player(services, seat.player_id or "")
        if player and named(seat, None, player) != player:
            player = players.update(services, player.id, partial(named, seat))
        if player:
            seated[seat.color] = player
    return seated


def _rate(
    services: Services, ended: GameEnded, ladder: Ladder, seated: Seated, mark: Mark
) -> dict[Color, int]:
    """The change in each rating as shown, which the mark keeps for a second run.

    Whoever has been deleted counts as a newcomer.
    """
    results = {seat.color: seat.result for seat in ended.seats}
    for _ in range(MAX_ATTEMPTS):
        if done := mark.read(services.database):
            return codec.decode(dict[Color, int], done)
        stored = ladder.ratings([player.id for player in seated.values()])
        before = dict.fromkeys(results, Rating())
        before |= {color: stored[p.id] for color, p in seated.items() if p.id in stored}
        after = ratings.after_game(ended.rules, results, before)
        changes = {color: after[color].shown - before[color].shown for color in seated}
        mark.stage(commit := Commit(allow_oom=True), codec.encode(changes))
        for color, player in seated.items():
            ladder.stage(commit, player.id, stored.get(player.id), after[color], not player.banned)
        if commit.send(services.database):
            return changes
    raise Unavailable(f"Rating a game lost {MAX_ATTEMPTS} races in a row.")


def _add(
    services: Services, game_id: str, seat: SeatEnding, result: PlayerResult | None
) -> list[Mark]:
    """To the seat's player. Returns the marks that may have been left."""
    assert seat.player_id
    # A placeholder may have had this result before it was merged.
    left_marks = [Mark(keys.shard_of(seat.player_id), game_id, seat.color)]

    def add(tx: PlayerTransaction, player: Player) -> Player:
        left_marks.append(mark := left_marks[0]._replace(shard=tx.shard))
        if not seat.totals or any(each.read(services.database) for each in set(left_marks)):
            return player
        mark.stage(tx.writes)
        if result:
            storage.stage_result(tx.writes, player.id, result)
        if result and result.ladder and result.ladder not in player.ladders:
            kept = storage.ratings_of(services.database, player)  # which forgets dropped ladders
            player = replace(player, ladders=(*kept, result.ladder))
        return replace(player, totals=player.totals + seat.totals)

    players.update(services, seat.player_id, add)
    return [*set(left_marks)]


def _result(ended: GameEnded, own: SeatEnding, change: int | None) -> PlayerResult | None:
    """None for a game that was aborted."""
    if own.result.place is None:
        return None

    def other(seat: SeatEnding) -> OtherSeat:
        name = None if seat.player_id else seat.name
        return OtherSeat(seat.color, seat.result.place or 0, seat.player_id, name, seat.level)

    side = ended.rules.side(own.color)
    return PlayerResult(
        ended.game_id,
        ended.at,
        ended.end_reason,
        own.color,
        own.result.won,
        own.result.place,
        opponents=tuple(other(seat) for seat in ended.seats if seat.color not in side),
        partner=next((other(s) for s in ended.seats if s.color in side and s is not own), None),
        ladder=None if change is None else ended.ladder,
        rating_change=change,
        tied=own.result.tied,
    )


def _less_shared(own: Sequence[PlayerResult], taken: Sequence[PlayerResult]) -> Totals:
    """What undoes counting twice the games in which both had a seat."""
    by_game = {result.game_id: result for result in own}
    pairs = [(by_game[result.game_id], result) for result in taken if result.game_id in by_game]
    return Totals(
        games_played=-len(pairs),
        games_won=-sum(a.won and b.won for a, b in pairs),
        games_tied=-sum(a.tied and b.tied for a, b in pairs),
    )
