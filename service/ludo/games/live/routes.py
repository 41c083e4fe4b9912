from contextlib import closing

from flask import Response, request

from ludo.games import examples, watching
from ludo.games.live import polling, schemas
from ludo.games.live.sse import stream_reply
from ludo.games.replies import GAME_ID, LOG_PROBLEMS, fit_to_show, profiles_in
from ludo.games.schemas import EventPageSchema
from ludo.games.storage import reading
from ludo.games.views import action_json
from ludo.http.blueprint import Blueprint
from ludo.http.connection import ClientConnection
from ludo.http.context import paying_context
from ludo.http.operations import header
from ludo.http.replies import encode, json_reply
from ludo.schemas.base import load
from ludo.schemas.json import Json

blueprint = Blueprint(
    "live", "Follow a game. The same for everyone, with no credential.", "/v1/games"
)

LAST_EVENT_ID = {"name": "Last-Event-ID", **header("As `after`, over which it wins.")}
STREAM_HEADERS = schemas.StreamHeadersSchema()


@blueprint.get("/<game_id>/events", parameters=GAME_ID)
@blueprint.problems(*LOG_PROBLEMS)
@blueprint.arguments(schemas.EventsQuerySchema, location="query")
@blueprint.response(200, EventPageSchema, example=examples.EVENT_PAGE)
def list_events(game_id: str, query: Json) -> Response:
    """List a game's events, or wait for the next

    Oldest first. If the game's `version` is below your cursor, start again from the game.
    """
    context, after, limit = paying_context(), query["after"], query["limit"]
    page = watching.get_events(context, game_id, after, limit)
    if query["wait"] and not polling.has_changed(page):
        with (
            closing(context.listen(reading.source(game_id))) as listener,
            closing(ClientConnection(listener.hang_up)),
        ):
            limit = min(limit, watching.USUAL_PAGE)  # a longer page has not been paid for
            page = polling.await_events(
                context.services.database, listener, after, limit, query["wait"]
            )
    page = page._replace(hosted=fit_to_show(page.hosted))
    has_more = page.after + len(page.events) < page.hosted.game.version
    return json_reply(
        action_json(*page, profiles=profiles_in(page.hosted)) | {"has_more": has_more},
        headers={"Cache-Control": "no-store"},
    )


@blueprint.get("/<game_id>/stream", parameters=GAME_ID)
@blueprint.problems(*LOG_PROBLEMS)
@blueprint.headers(LAST_EVENT_ID)
@blueprint.arguments(schemas.StreamQuerySchema, location="query")
@blueprint.alt_response(204, description="The game is long over, and you have all its events.")
@blueprint.response(
    200,
    {"type": "string"},
    content_type="text/event-stream",
    example=f"id: 3\ndata: {encode(examples.result(examples.NEW_GAME)).decode()}\n\n",
)
def stream_game(game_id: str, query: Json) -> Response:
    """Stream a game

    Server-sent events. Each message is unnamed; its `data` is an `ActionResult`, its `id` your
    new cursor. The first comes at once, and a comment follows every seven silent seconds. When the
    stream ends, reconnect with your cursor. A tool that waits for the whole reply will wait for
    ever, so use `EventSource` or `curl -N`.
    """
    if last_id := request.headers.get("Last-Event-ID"):
        query |= load(STREAM_HEADERS, {"Last-Event-ID": last_id})
    return stream_reply(paying_context(), game_id, query.get("after"), query["emotes"])
