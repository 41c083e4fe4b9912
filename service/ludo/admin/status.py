"""The whole store at a glance, as `ludo status --json` prints it."""

from ludo.admin.stats import size_of
from ludo.apps import usecases as apps
from ludo.schemas.json import Json
from ludo.store.redis.database import Server
from ludo.store.redis.health import memory_of
from ludo.store.services import Services
from ludo.webhooks.storage import DeliveryStore


def status_of(services: Services) -> Json:
    database, queues = services.database, services.queues
    backlogs, now = DeliveryStore(services).backlogs(), database.now()
    overdue = {q.name: q.overdue(now) for q in (queues.timers, queues.bots, queues.deliveries)}
    return {
        "redis": [
            {"server": _name(server), "used_memory": used, "max_memory": limit}
            for server, (used, limit) in memory_of(database).items()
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


def _name(server: Server) -> str:
    host, port = server.address
    return f"{host}:{port}" if port else host
