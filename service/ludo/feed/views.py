from ludo.feed.model import FeedItem
from ludo.results.views import with_outcome
from ludo.schemas.events import event_json
from ludo.schemas.json import Json, present, timestamp


def feed_item_json(item: FeedItem) -> Json:
    if item.event:
        event = event_json(item.event, item.seq)
    else:
        event = {"seq": item.seq, "type": item.what.type, "at": timestamp(item.what.at)}
    return event | present(
        game_id=item.game_id,
        metadata=item.metadata or None,
        external_id=item.external_id,
        player_id=item.player_id,
        is_test=item.is_test,
        created_by=item.created_by,
        kind=item.kind,
        deadline=item.deadline and timestamp(item.deadline),
        results=item.results and [with_outcome(result) for result in item.results],
        ladder=item.ladder,
    )
