"""A game's ledger lasts as long as the game, and as long as any player has its result."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from ludo.results.messages import LedgerVoided
from ludo.results.model import Ledger, PlayerResult
from ludo.settings import DAY
from ludo.store import documents, keys, messages
from ludo.store.commit import Commit
from ludo.store.documents import Ref
from ludo.store.errors import Unavailable
from ludo.store.replication import await_replicas
from ludo.store.services import Services
from ludo.store.transaction import MAX_ATTEMPTS

Revise = Callable[[Ledger | None], Ledger | None]


def ref(game_id: str) -> Ref[Ledger]:
    return Ref(Ledger, keys.shard_of(game_id), game_id, "ledger:")


def stage_lifetime(services: Services, commit: Commit, game_id: str, ledger: Ledger) -> None:
    if ledger.holders:
        commit.write("PERSIST", ref(game_id).key)
    else:  # a rematch can renew the game's life once
        commit.write("EXPIRE", ref(game_id).key, 2 * services.settings.game_ttl_seconds + DAY)


def fill_in(services: Services, ledgers: Mapping[str, Ledger]) -> None:
    """By game. A ledger gets only the shares that it lacks, so this may be repeated."""

    def filled(new: Ledger, stored: Ledger | None) -> Ledger:
        if stored is None:
            return new
        known = [share.color for share in stored.shares]
        added = tuple(share for share in new.shares if share.color not in known)
        holders = (*stored.holders, *(share.color for share in added))
        ladder = stored.ladder or new.ladder
        return replace(stored, ladder=ladder, shares=stored.shares + added, holders=holders)

    _revise(services, {game_id: partial(filled, new) for game_id, new in ledgers.items()})


def release(services: Services, results: Iterable[PlayerResult]) -> None:
    """For results that are about to be dropped, each of another game."""

    def released(result: PlayerResult, stored: Ledger | None) -> Ledger | None:
        holders = stored.holders if stored else ()
        return stored and replace(stored, holders=tuple(c for c in holders if c != result.color))

    _revise(services, {result.game_id: partial(released, result) for result in results})


def _revise(services: Services, revisions: Mapping[str, Revise]) -> None:
    """Each in a commit of its own, but all in a few round trips."""
    database, pending = services.database, [*map(ref, revisions)]
    for _ in range(MAX_ATTEMPTS):
        if not pending:
            return
        found, commits = documents.get_many(database, pending), {}
        for where in pending:
            before = found.get(where)
            if (after := revisions[where.name](before)) and after != before:
                commits[where] = _staged(services, where, before, after)
        outcomes = Commit.send_all(database, [*commits.values()])
        await_replicas(database, *{where.shard for where in pending})
        pending = [where for where, is_made in zip(commits, outcomes, strict=True) if not is_made]
    raise Unavailable(f"A ledger lost {MAX_ATTEMPTS} races in a row.")


def _staged(services: Services, where: Ref[Ledger], before: Ledger | None, after: Ledger) -> Commit:
    documents.save(commit := Commit(allow_oom=True), where, before, after)
    if before:
        stage_lifetime(services, commit, where.name, after)
    if before and before.voided_at and before.shares != after.shares:
        now = services.database.now()
        messages.stage(services, commit, where.shard, LedgerVoided(where.name), now)
    return commit
