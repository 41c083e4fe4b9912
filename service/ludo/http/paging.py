from collections.abc import Sequence

from ludo.schemas import cursors
from ludo.schemas.base import QuerySchema, ReplySchema
from ludo.schemas.fields import QueryWhole, Text
from ludo.schemas.json import Json, present

MAX_WAIT = 60


def wait_field() -> QueryWhole:
    return QueryWhole("Seconds to wait if there is nothing yet.", (0, MAX_WAIT), load_default=0)


class PageQuerySchema(QuerySchema):
    limit = QueryWhole("The most items to return.", (1, 200), load_default=50)
    cursor = Text("The `next_cursor` of the page before.")


class PageSchema(ReplySchema):
    next_cursor = Text("If more follow: send it as `cursor`.")


def page_of(
    items: Sequence[Json], order: Sequence[str], limit: int, cursor: str | None = None
) -> Json:
    """Pages a short list, newest first by the fields in `order`."""

    def place(item: Json) -> str:
        return " ".join(f"{item.get(field, ''):>8}" for field in order)

    rest = sorted(items, key=place, reverse=True)
    if cursor is not None:
        last = cursors.decode(cursor, str)
        rest = [item for item in rest if place(item) < last]
    return present(
        items=rest[:limit],
        next_cursor=cursors.encode(place(rest[limit - 1])) if rest[limit:] else None,
    )
