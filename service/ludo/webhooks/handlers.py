from ludo.apps.messages import AppRevoked
from ludo.store.messages import on
from ludo.store.services import Services
from ludo.webhooks import usecases


@on(AppRevoked, at_once=True)
def disable_webhooks(services: Services, revoked: AppRevoked) -> None:
    """Whoever had the key may have made them. Later ones are of a new key."""
    usecases.disable(services, revoked.app_id, lambda webhook: webhook.created_at <= revoked.at)
