"""Carries a ban, a link or a deletion to a player's games and ladders.

The job is stored in the commit that changes the player, so it outlives a crash, and every step
can be repeated. It runs a last time once no worker's cache can still seat the player as they were.
"""

import secrets
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from ludo.context import Context
from ludo.games import handlers as in_games
from ludo.games.storage import indexes
from ludo.players import lookup
from ludo.players.model import Change, FollowUp, Player
from ludo.results import usecases as reading
from ludo.results.storage import Ladder
from ludo.store import cache, careers, documents, keys, scores
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.queues import Job
from ludo.store.services import Services
from ludo.store.transaction import Transaction

LAST_RUN_MS = round((cache.SECONDS + 2) * 1000)
GAMES_A_RUN = 25  # so that a run is short, whether a request or a timer makes it
GAMES_A_READ, MOST_GAMES = 100, 5000
HEAD_START_MS = 500  # for the request, which makes the first run itself


def stage(tx: Transaction[Player], change: Change, player: Player) -> None:
    services = tx.context.services
    job_id = keys.id_from("followup", bytes([keys.shard_of(player.id)]) + secrets.token_bytes(15))
    job = FollowUp(change, tx.now, player.app_id, player.identity)
    documents.save(tx.writes, documents.follow_up(job_id), None, job)
    services.games.timers.schedule(tx.writes, job_id, tx.now + HEAD_START_MS, tx.now)
    tx.writes.on_success.append(partial(_try_now, services, job_id))


def attend(services: Services, job: Job) -> None:
    _run(services, job.name)


def _try_now(services: Services, job_id: str) -> None:
    with suppress(Unavailable):  # a timer will see to it
        _run(services, job_id)


def _run(services: Services, job_id: str) -> None:
    ref, timers = documents.follow_up(job_id), services.games.timers
    now, job, *_ = documents.load(services.database, ref)
    commit = Commit(allow_oom=True)
    if job is None:
        timers.cancel(commit, job_id)
    elif (due := _work_on(services, job, now)) is None:
        documents.delete(commit, ref, job)
        timers.cancel(commit, job_id)
    else:
        documents.save(commit, ref, job, replace(job, has_begun=True))
        timers.schedule(commit, job_id, due, now)
    commit.send(services.database)


def _work_on(services: Services, job: FollowUp, now: int) -> int | None:
    """When to run again, if at all."""
    player = lookup.player_with(services, job.app_id, job.identity)
    if job.change is Change.DELETION:
        _delete_records(services, job)
    elif job.change in (Change.BAN, Change.UNBAN) and player:
        # As they now stand, since a later change may have overtaken this one.
        job = replace(job, change=Change.BAN if player.banned else Change.UNBAN)
        for name in reading.ladders_of(services, job.app_id, player.identity):
            Ladder(services.database, job.app_id, name).show(player.id, not player.banned)
    if (player or job.change is Change.DELETION) and _change_games(services, job) == GAMES_A_RUN:
        return now
    return None if now >= job.at + LAST_RUN_MS else job.at + LAST_RUN_MS


def _change_games(services: Services, job: FollowUp) -> int:
    """Returns how many it changed."""
    ever = job.change is Change.DELETION
    ids = indexes.games_of(services.database, job.app_id, job.identity, MOST_GAMES, ever=ever)
    reads = (
        services.games.read_many(ids[n : n + GAMES_A_READ])
        for n in range(0, len(ids), GAMES_A_READ)
    )
    due = (
        hosted
        for now, games in reads
        for hosted in games
        if hosted.expires_at > now and in_games.concerns(job, hosted)
    )
    changed = (hosted for hosted in due if in_games.carry_out(services, job, hosted.game.id))
    return len(list(islice(changed, GAMES_A_RUN)))


def _delete_records(services: Services, job: FollowUp) -> None:
    """What is filed under the external id is spared once a new player has begun to use it."""
    database, (player_id, external_id) = services.database, job.identity
    assert player_id
    context = Context.of_service(services, job.app_id)
    is_reused = job.has_begun and external_id and lookup.holder_of(context, external_id)
    identity = job.identity._replace(external_id=None) if is_reused else job.identity
    for name in reading.ladders_of(services, job.app_id, identity):
        Ladder(database, job.app_id, name).remove(player_id)
    careers.delete(database, reading.career_ids(job.app_id, identity))
    scores.delete(database, indexes.handles(job.app_id, identity))
    if external_id is not None:
        ref = documents.player(lookup.id_for(job.app_id, external_id))
        if (alias := documents.load(database, ref).value) and alias.same_as == player_id:
            documents.delete(commit := Commit(allow_oom=True), ref, alias)
            commit.send(database)
