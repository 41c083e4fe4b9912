from ludo.games.watching import USUAL_PAGE
from ludo.http.paging import wait_field
from ludo.schemas.base import QuerySchema
from ludo.schemas.fields import MAX_WHOLE, QueryFlag, QueryWhole


def cursor_field(description: str, **options: object) -> QueryWhole:
    return QueryWhole(description, (0, MAX_WHOLE), **options)


class EventsQuerySchema(QuerySchema):
    after = cursor_field("The last `seq` that you have.", load_default=0)
    limit = QueryWhole("The most events to return.", (1, 5000), load_default=USUAL_PAGE)
    wait = wait_field()


class StreamQuerySchema(QuerySchema):
    after = cursor_field("The last `seq` that you have. If left out, the stream begins now.")
    emotes = QueryFlag(
        "Also send each emote, as a message named `emote` with `color` and `emote`, and no `id`.",
        load_default=False,
    )


class StreamHeadersSchema(QuerySchema):
    after = cursor_field("", data_key="Last-Event-ID")
