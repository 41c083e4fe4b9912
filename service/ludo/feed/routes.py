from contextlib import closing

from flask import Response

from ludo.engine.color import Color
from ludo.errors import Code
from ludo.feed import schemas, storage, usecases
from ludo.feed.model import FeedItem
from ludo.feed.views import feed_item_json
from ludo.game.events import TurnStarted
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.connection import ClientConnection
from ludo.http.context import current_context
from ludo.http.replies import private_reply
from ludo.schemas.json import Json

blueprint = Blueprint("feed", "Every event of every game of an app.", "/v1")

ITEM = FeedItem(
    examples.id_of("game"), 3, TurnStarted(examples.NOW, Color.RED), {"channel": "42"}, "81"
)
PAGE = {"items": [feed_item_json(ITEM)], "next_cursor": "k9lAYXBwXzE3", "has_more": False}


@blueprint.get("/events")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.CURSOR_EXPIRED)
@blueprint.arguments(schemas.FeedQuerySchema, location="query")
@blueprint.response(200, schemas.FeedPageSchema, example=PAGE)
def read_feed(query: Json) -> Response:
    """Read the app's events, or wait for the next

    Events are kept for 24 hours. A cursor that is older gets `cursor_expired`.
    """
    context, wait = current_context(), query.pop("wait")
    page = usecases.read(context, **query)
    if wait and not page.items:
        listener = context.listen(storage.source(context.require_app()))
        with closing(listener), closing(ClientConnection(listener.hang_up)):
            query["cursor"] = page.next_cursor
            page = usecases.await_items(context, listener, wait, **query)
    return private_reply(page._asdict() | {"items": [feed_item_json(item) for item in page.items]})
