from base64 import b64encode

from ludo.feed.model import FeedItem
from ludo.feed.views import feed_item_json
from ludo.schemas.json import Json, present, timestamp
from ludo.webhooks.model import Attempt, Webhook


def delivery_json(item: FeedItem) -> Json:
    data = feed_item_json(item)
    return {"type": data["type"], "timestamp": data["at"], "data": data}


def webhook_json(webhook: Webhook, *, with_secret: bool = False) -> Json:
    return present(
        id=webhook.id,
        url=webhook.url,
        event_types=webhook.event_types,
        status="disabled" if webhook.disabled else "enabled",
        secret=f"whsec_{b64encode(webhook.secret).decode()}" if with_secret else None,
        created_at=timestamp(webhook.created_at),
    )


def attempt_json(attempt: Attempt) -> Json:
    return present(
        id=attempt.message_id,
        at=timestamp(attempt.at),
        game_id=attempt.game_id,
        seq=attempt.seq,
        event_type=attempt.event_type,
        attempt=attempt.number,
        succeeded=attempt.succeeded,
        response_status=attempt.status,
        error=attempt.error,
    )
