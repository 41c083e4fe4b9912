from ludo.apps.model import App, Right
from ludo.schemas.json import Json, present


def app_json(app: App) -> Json:
    return present(
        id=app.id,
        name=app.name,
        guests=app.allows_guests,
        public_players=app.public_players,
        players_may=[right for right in Right if right in app.players_may],
        queues={name: queue.as_sent for name, queue in app.queues.items()},
        emotes=app.emotes,
    )
