"""Matchmaking by one of an app's queues."""

import json

from msgspec.structs import replace

from ludo.apps.queues import Queue, QueueChoice, TableWanted, Wait
from ludo.apps.storage import find_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Reason, Refusal


def resolve(context: Context, choice: QueueChoice) -> tuple[TableWanted, Wait]:
    if (app := find_app(context.services, context.app_id)) is None:
        raise Invalid("#/queue", "Queues belong to apps. Send an app key or its player's token.")
    if (queue := app.queues.get(choice.queue)) is None:
        raise Invalid("#/queue", "This app has no such queue. GET /v1/app lists them.")
    if not context.is_app:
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
