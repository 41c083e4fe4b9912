"""Annulling a finished game, and taking back what it gave to its players."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Refusal, no_such_game
from ludo.feed import storage as feed
from ludo.feed.model import FeedItem, FeedResult
from ludo.game.commands import Void
from ludo.game.events import GameVoided
from ludo.game.game import LONGEST_LOG
from ludo.games.access import Access
from ludo.games.advancing import advance
from ludo.games.model import HostedGame
from ludo.games.storage import reading, writing
from ludo.games.storage.reading import Snapshot
from ludo.players.model import Player
from ludo.players.storage import find_players
from ludo.results import once
from ludo.results.messages import LedgerVoided
from ludo.results.model import Ledger, Share
from ludo.results.storage import ladders, ledgers, results
from ludo.results.storage.ladders import Ladder
from ludo.store import documents, marks
from ludo.store.commit import Commit
from ludo.store.limits import Limit
from ludo.store.marks import Mark
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction, transact

SEQ_AFTER_ANY = LONGEST_LOG + 10  # for the feed item of a game that has gone, with its last seq


class Voided(NamedTuple):
    at: int
    game: Snapshot | None  # unless it has gone
    replayed: bool


def void(context: Context, game_id: str) -> Voided:
    """The game and its ledger are on one shard, so they and the feed change together."""
    services, app_id, game_ref = context.services, context.require_app(), reading.ref(game_id)

    def change(tx: Transaction[Ledger]) -> Result[Ledger]:
        now, hosted, _, part = documents.load(services.database, game_ref)
        ledger = tx.found
        if hosted and hosted.expires_at > now:
            Access(context, reading.existing(hosted, now, part)).require_app()
            _void_game(tx, hosted, now)
            ledger = ledger or Ledger(app_id, hosted.game.finished_at or now)
        elif ledger is None or ledger.app_id != app_id:
            raise no_such_game()
        elif not ledger.voided_at:
            feed.stage(services, tx.writes, app_id, [_item(services, game_id, ledger, now)], now)
        if ledger.voided_at:
            return tx.save(ledger)
        tx.charge_once(Limit.COSTLY)
        tx.send(LedgerVoided(game_id))
        saved = tx.save(replace(ledger, voided_at=now))
        ledgers.stage_lifetime(services, tx.writes, game_id, ledger)
        return saved

    result, game = transact(context, ledgers.ref(game_id), change), None
    with suppress(Refusal):
        game = reading.read(services.database, game_id)
    return Voided(result.value.voided_at or result.now, game, result.replayed)


def take_back(services: Services, game_id: str) -> None:
    if (ledger := documents.get(services.database, ledgers.ref(game_id))) is None:
        return
    found = find_players(services, (share.player_id for share in ledger.shares))
    # Two seats that have since turned out to be one person's have counted once, as the better.
    best_last = sorted(ledger.shares, key=lambda s: (s.totals.games_won, s.totals.games_tied))
    shares = {found[s.player_id].id: s for s in best_last if s.player_id in found}
    left_marks = []
    ladder = Ladder(services.database, ledger.app_id, ledger.ladder or "")
    for player_id, share in shares.items():
        part = f"void {share.color}"
        if share.rating_change is not None:
            left_marks.append(mark := Mark(ladder.shard, game_id, f"ladder {part}"))
            unrate = partial(_unrate, services, ledger, ladder, share, found[share.player_id])
            once.on_ladder(services, mark, unrate)
            ladders.update_standing(services, ladder, player_id)
        subtract = partial(_subtract, services, game_id, share)
        left_marks += once.on_player(services, share.player_id, game_id, part, subtract)
    marks.let_expire(services.database, left_marks)


def _void_game(tx: Transaction[Ledger], hosted: HostedGame, now: int) -> None:
    after, events = advance(hosted, Void(), hosted.time(now))
    if events:
        writing.save(tx.services, tx.writes, hosted, after, events, now)


def _item(services: Services, game_id: str, ledger: Ledger, now: int) -> FeedItem:
    found = find_players(services, (share.player_id for share in ledger.shares))

    def result(share: Share) -> FeedResult:
        player = found.get(share.player_id)
        own_id, external_id = (player.id, player.external_id) if player else (None, None)
        return FeedResult(share.color, share.kind, own_id, external_id, False, None, share.left)

    seats = tuple(map(result, ledger.shares))
    return FeedItem(
        game_id, SEQ_AFTER_ANY, GameVoided(now), is_test=False, results=seats, ladder=ledger.ladder
    )


def _unrate(
    services: Services, ledger: Ledger, ladder: Ladder, share: Share, player: Player, commit: Commit
) -> bytes:
    """Whoever has no other game there leaves the ladder."""
    before = ladder.rating(player.id)
    if before and before.since <= ledger.finished_at:
        after = before.without_game(share.rating_change or 0)
        after = after.dated(before, services.database.now())
        ladder.stage(commit, player.id, after if after.games else None, not player.banned)
    return b"1"


def _subtract(
    services: Services, game_id: str, share: Share, commit: Commit, player: Player
) -> Player:
    kept = results.read(services.database, player.id)
    results.stage_all(commit, player.id, (r.voided() if r.game_id == game_id else r for r in kept))
    return replace(player, totals=player.totals + -share.totals)
