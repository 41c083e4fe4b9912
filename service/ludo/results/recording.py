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
from ludo.results import once, ratings
from ludo.results.model import Ledger, OtherSeat, PlayerResult, Share
from ludo.results.ratings import Rating
from ludo.results.storage import ladders, ledgers, results
from ludo.results.storage.ladders import Ladder
from ludo.store import codec, keys, marks
from ludo.store.commit import Commit
from ludo.store.marks import Mark
from ludo.store.services import Services

Seated = Mapping[Color, Player]


def record(services: Services, ended: GameEnded) -> None:
    seated, left_marks = _introduce(services, ended), []
    ladder = Ladder(services.database, ended.app_id, ended.ladder or "")
    is_rated = ended.ladder and len({player.id for player in seated.values()}) == len(seated)
    changes = {}
    if is_rated:
        left_marks.append(mark := Mark(ladder.shard, ended.game_id, "ladder"))
        noted = once.on_ladder(services, mark, partial(_rate, ended, ladder, seated))
        changes = codec.decode(dict[Color, int], noted)
    # Someone who turns out to have had two seats has the game once, with the better result.
    best_last = sorted(ended.seats, key=lambda seat: -seat.result.rank)
    counted = {seated[s.color].id: s for s in best_last if s.color in seated and s.totals}
    given = {}
    for seat in counted.values():
        if result := _result(ended, seat, changes.get(seat.color)):
            given[seat] = result
        add = partial(_add, services, ended, seat, result)
        left_marks += once.on_player(services, seat.player_id or "", ended.game_id, seat.color, add)
    if given and ended.app_id:
        _keep_ledger(services, ended, ended.app_id, given)
    # Last, and for every seat: a ban or a deletion until now would not have known of this ladder.
    ids = {seat.player_id for seat in ended.seats} | {player.id for player in seated.values()}
    for player_id in filter(None, ids if is_rated else ()):
        ladders.update_standing(services, ladder, player_id)
    marks.let_expire(services.database, left_marks)


def hand_over(services: Services, placeholder: Player, guest_id: str) -> None:
    """Gives a merged placeholder's results and totals to the guest who took its place."""
    database = services.database
    mark = Mark(keys.shard_of(guest_id), placeholder.id, "merged")

    def add(tx: PlayerTransaction, guest: Player) -> Player:
        taken = results.read(database, placeholder.id)  # which are deleted once there is a mark
        if mark.read(database):
            return guest
        mark.stage(tx.writes)
        own = results.read(database, guest.id)
        kept = results.in_order(sorted([*own, *taken], key=lambda result: -result.place))
        for each in (own, taken):
            ledgers.release(services, (result for result in each if result not in kept))
        results.stage_all(tx.writes, guest.id, kept)
        totals = guest.totals + placeholder.totals + _less_shared(own, taken)
        names = dict.fromkeys(guest.ladders + placeholder.ladders)
        conduct = max(guest.conduct, placeholder.conduct, key=lambda each: each.cooling_until)
        return replace(guest, totals=totals, ladders=(*names,), conduct=conduct)

    players.update(services, guest_id, add)
    database.call("DEL", results.key_of(placeholder.id))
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


def _rate(ended: GameEnded, ladder: Ladder, seated: Seated, commit: Commit) -> bytes:
    """Returns the change in each rating as shown. Whoever has been deleted counts as a newcomer."""

    def has_met(color: Color, other: Color) -> bool:
        return {color, other} <= {*seated} and seated[color].conduct.has_met(seated[other].id)

    outcomes = {seat.color: seat.result for seat in ended.seats}
    stored = ladder.ratings([player.id for player in seated.values()])
    before = dict.fromkeys(outcomes, Rating())
    before |= {color: stored[p.id] for color, p in seated.items() if p.id in stored}
    friends = [seat.color for seat in ended.seats if seat.is_friend]
    after = ratings.after_game(ended.rules, outcomes, before, friends)
    if ended.is_matchmade:
        after = ratings.under_ceilings(ended.rules, outcomes, before, after, has_met)
    for color, player in seated.items():
        rating = after[color].dated(before[color], ended.at)
        ladder.stage(commit, player.id, rating, not player.banned)
    return codec.encode({color: after[color].shown - before[color].shown for color in seated})


def _add(
    services: Services,
    ended: GameEnded,
    seat: SeatEnding,
    result: PlayerResult | None,
    commit: Commit,
    player: Player,
) -> Player:
    assert seat.totals
    if result:
        ledgers.release(services, results.next_to_go(services.database, player.id))
        results.stage_one(commit, player.id, result)
    if result and result.ladder and result.ladder not in player.ladders:
        kept = ladders.ratings_of(services.database, player)  # which forgets dropped ladders
        player = replace(player, ladders=tuple(dict.fromkeys((*kept, result.ladder))))
    if ended.is_on_ladder:
        rivals = (s for s in ended.seats if s.color not in ended.rules.side(seat.color))
        met = filter(None, (rival.player_id for rival in rivals))
        player = replace(player, conduct=player.conduct.after_game(met, seat.is_strike, ended.at))
    return replace(player, totals=player.totals + seat.totals)


def _keep_ledger(
    services: Services, ended: GameEnded, app_id: str, given: Mapping[SeatEnding, PlayerResult]
) -> None:
    """After all that it lists has been given, since a void may be waiting to take that back."""
    shares = tuple(
        Share.of(result, seat.player_id, seat.totals, seat.kind, seat.left)
        for seat, result in given.items()
        if seat.player_id and seat.totals
    )
    holders = tuple(share.color for share in shares)
    ledger = Ledger(app_id, ended.at, ended.ladder, shares, holders)
    ledgers.fill_in(services, {ended.game_id: ledger})
    there = players.find_players(services, (share.player_id for share in shares))
    for seat, result in given.items():
        if seat.player_id not in there:  # their deletion may have come before there was a ledger
            ledgers.release(services, [result])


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
