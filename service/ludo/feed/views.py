from msgspec.structs import asdict

from ludo.feed.model import FeedItem, FeedResult, Notice
from ludo.game.events import SeatLeft
from ludo.game.results import Outcome
from ludo.schemas.events import event_json
from ludo.schemas.json import Json, present, timestamp


def feed_item_json(item: FeedItem) -> Json:
    if isinstance(what := item.what, Notice):
        event = _notice(what, item.seq)
    else:
        event = event_json(what, item.seq or 0, lambda _: item.name)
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


def _notice(notice: Notice, seq: int | None) -> Json:
    return present(
        seq=seq,
        type=notice.type,
        at=timestamp(notice.at),
        color=notice.color,
        ban_reason=notice.ban_reason,
        banned_until=notice.banned_until and timestamp(notice.banned_until),
    )


def _result(result: FeedResult) -> Json:
    fields = asdict(result)
    outcome = Outcome.of(result.place, result.won, fields.pop("tied"))
    return present(**fields, outcome=outcome)
