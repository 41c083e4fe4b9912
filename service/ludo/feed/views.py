from msgspec.structs import asdict

from ludo.feed.model import FeedItem, FeedResult
from ludo.game.events import SeatLeft
from ludo.game.results import Outcome
from ludo.schemas.events import event_json
from ludo.schemas.json import Json, present, timestamp


def feed_item_json(item: FeedItem) -> Json:
    if item.event:
        event = event_json(item.event, item.seq, lambda _: item.name)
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
        your_turn=item.your_turn or None,
        moved_to=item.event.moved_to if isinstance(item.event, SeatLeft) else None,
        seats=item.seats and [present(**asdict(seat)) for seat in item.seats],
        results=item.results and [_result(result) for result in item.results],
        ladder=item.ladder,
    )


def _result(result: FeedResult) -> Json:
    fields = asdict(result)
    outcome = Outcome.of(result.place, result.won, fields.pop("tied"))
    return present(**fields, outcome=outcome)
