import json
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ludo.apps import usecases as apps
from ludo.apps.queues import Queue, QueueChoice, TableWanted, Wait
from ludo.apps.storage import app_of, find_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Reason, Refusal
from ludo.game.options import Entry
from ludo.matchmaking.storage import count_waiting
from ludo.store import limits
from ludo.store.limits import Limit


class LiveQueue(NamedTuple):
    name: str
    queue: Queue
    waiting: int
    now: int


def list_all(context: Context) -> list[LiveQueue]:
    queues = app_of(context, "Queues").queues
    limits.charge(context, Limit.COSTLY, 2 + len(queues) // 2)
    return _live(context, queues)


def put(context: Context, name: str, queue: Queue) -> LiveQueue:
    apps.put_queue(context, name, queue)
    return _live(context, {name: queue})[0]


def resolve(context: Context, choice: QueueChoice) -> tuple[TableWanted, Wait]:
    if (app := find_app(context.services, context.app_id)) is None:
        raise Invalid("#/queue", "Queues belong to apps. Send an app key or its player's token.")
    if (queue := app.queues.get(choice.queue)) is None:
        raise Invalid("#/queue", "This app has no such queue. GET /v1/queues lists them.")
    is_only_renewing = context.player and queue.table.options.entry is Entry.KEY
    if is_only_renewing:  # in the pool and with the party that the key chose
        choice = choice._replace(party_size=1)
    elif not context.is_app:
        _require_allowed(queue, choice)
    table = queue.table._replace(
        options=replace(queue.table.options, queue=choice.queue),
        pool=json.dumps([queue.table.pool, choice.pool]),
    )
    return table, queue.wait._replace(party_size=choice.party_size or queue.wait.party_size)


def _require_allowed(queue: Queue, choice: QueueChoice) -> None:
    if not queue.allows_pool(choice.pool):
        detail = "This queue's pools does not list that pool. Send one that it lists, or none."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
    if (choice.party_size or 1) > queue.largest_party:
        detail = f"This queue's max_party_size is {queue.largest_party}. Send no more than that."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)


def _live(context: Context, queues: Mapping[str, Queue]) -> list[LiveQueue]:
    database, names = context.services.database, sorted(queues)
    waiting, now = count_waiting(database, context.app_id or "", names), database.now()
    return [LiveQueue(name, queues[name], waiting[name], now) for name in names]
