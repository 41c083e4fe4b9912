"""The whole store at a glance, as `ludo status --json` prints it."""

from ludo.admin.stats import size_of
from ludo.apps import usecases as apps
from ludo.schemas.json import Json
from ludo.store.redis.health import memory_of
from ludo.store.services import Services
from ludo.webhooks.storage import DeliveryStore


def status_of(services: Services) -> Json:
    database, queues = services.database, services.queues
    backlogs, now = DeliveryStore(services).backlogs(), database.now()
    overdue = {q.name: q.overdue(now) for q in (queues.timers, queues.bots, queues.deliveries)}
    socket = database.topology.url.options.get("path")
    return {
        "redis": [
            {
                "server": socket or "{}:{}".format(*server.address),
                "used_memory": memory.used,
                "max_memory": memory.limit,
                "is_nearly_full": memory.is_nearly_full,
            }
            for server, memory in memory_of(database).items()
        ],
        "overdue_jobs": {
            name: {"count": late.jobs, "longest_seconds": late.longest_ms // 1000}
            for name, late in overdue.items()
        },
        "apps": [
            {
                "id": app.id,
                "name": app.name,
                "status": app.status,
                **size_of(database, app.id)._asdict(),
                "webhook_backlog": backlogs[app.id],
            }
            for app in apps.list_all(services)
        ],
    }
