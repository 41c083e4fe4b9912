"""Moves the webhooks' work from the queue of releases 1.0.0 and 1.1.0 to today's.

Cursors, backlog counts, pauses and attempts are stored as they were. A cursor that has held spans
or failures also has a job in the old queue, so the queue shows all that there is to do.
"""

from collections import defaultdict

from ludo.feed.storage import EntryId, backlog_key, cursors_key
from ludo.migrations.batches import read_each, shard_in, unless_unreadable
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.keys import digest
from ludo.store.services import Services
from ludo.webhooks import message, usecases
from ludo.webhooks.storage import DeliveryCursor, Retry


def migrate(services: Services) -> None:
    """With nothing to do, it is one read of each shard, in one round trip to each server."""
    queues = [*map(_old_queue, range(keys.SHARDS))]
    while queues:  # again where an old service, or another migration, made a change meanwhile
        found = read_each(services.database, "ZRANGE", queues, 0, -1, "WITHSCORES")
        queues = [key for key, flat in found.items() if not _move_queue(services, key, flat)]


def _old_queue(shard: int) -> str:
    return keys.shared(shard, "deliveries")


def _move_queue(services: Services, key: str, flat: list[bytes]) -> bool:
    by_cursor: defaultdict[DeliveryCursor, dict[str, bytes]] = defaultdict(dict)
    for name, due in zip(flat[::2], flat[1::2], strict=True):
        with unless_unreadable(key):
            app_id, webhook_id, *_ = name.decode().split()
            by_cursor[DeliveryCursor(shard_in(key), app_id, webhook_id)][name.decode()] = due
    moved = []
    for cursor, jobs in by_cursor.items():
        with unless_unreadable(key):
            moved.append(_release_spans(services, cursor) and _move_jobs(services, cursor, jobs))
    return all(moved)


def _release_spans(services: Services, cursor: DeliveryCursor) -> bool:
    """Moves the cursor back to its first held event. Any that it sends again have the same id.

    The failures are forgotten. A receiver that is still down soon has enough new ones.
    """
    shard, app_id, webhook_id = cursor
    spans_key, held_name = keys.shared(shard, f"held:{webhook_id}"), f"{cursor.name} held"
    cursors, backlog = cursors_key(shard, app_id), backlog_key(shard)
    spans, position, held = services.database.call_many(
        [("LRANGE", spans_key, 0, -1), ("HGET", cursors, cursor.name), ("HGET", backlog, held_name)]
    )
    commit = Commit(allow_oom=True)
    commit.expect(len(spans), "LLEN", spans_key)
    commit.expect(held, "HGET", backlog, held_name)
    if spans and position:
        start = min(map(EntryId.parse, [position, *(span.split()[0] for span in spans)]))
        commit.expect(position, "HGET", cursors, cursor.name)
        commit.write("HSET", cursors, cursor.name, str(start))
        commit.write("HINCRBY", backlog, cursor.name, held or 0)
        _wake(services, commit, cursor)
    commit.write("DEL", spans_key)
    commit.write("DEL", keys.shared(shard, f"failures:{webhook_id}"))
    commit.write("HDEL", backlog, held_name)
    return commit.send(services.database)


def _move_jobs(services: Services, cursor: DeliveryCursor, jobs: dict[str, bytes]) -> bool:
    shard, app_id, webhook_id = cursor
    webhook, now = usecases.of_app(services, app_id).find(webhook_id), services.database.now()
    moved = []
    for name, due in jobs.items():
        commit, retry = Commit(allow_oom=True), None
        commit.expect(due, "ZSCORE", _old_queue(shard), name)
        commit.write("ZREM", _old_queue(shard), name)
        match name.split()[2:]:
            case []:  # due at once, since 1.0.0 parked a cursor with many retries at 2**50
                _wake(services, commit, cursor)
            case ["retry", entry, attempts] if webhook:
                message_id = message.id_of(app_id, webhook.url, shard, EntryId.parse(entry))
                retry = Retry(EntryId.parse(entry), int(attempts), message_id)
            case [entry, attempts]:  # 1.0.0 gave each webhook its own ids
                message_id = f"msg_{digest(f'{webhook_id} {shard} {entry}').hex()}"
                retry = Retry(EntryId.parse(entry), int(attempts), message_id)
        if retry:
            services.queues.deliveries.add(commit, retry.job(cursor), int(float(due)), now)
        moved.append(commit.send(services.database))
    return all(moved)


def _wake(services: Services, commit: Commit, cursor: DeliveryCursor) -> None:
    """With NX, since a worker may hold the job's lease."""
    queue, now = services.queues.deliveries, services.database.now()
    commit.write("ZADD", queue.key(cursor.shard), "NX", now, cursor.name)
    commit.afterwards.append(lambda: queue.hint(cursor.shard, now))
