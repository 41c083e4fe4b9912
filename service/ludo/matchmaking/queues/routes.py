from flask import Response

from ludo.apps import usecases as apps
from ludo.apps.queues import Queue
from ludo.apps.schemas import QueueSchema
from ludo.errors import Code
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, APP_OR_PLAYER, Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.http.replies import no_content, private_reply
from ludo.matchmaking.queues import schemas, usecases
from ludo.matchmaking.queues.usecases import LiveQueue
from ludo.matchmaking.queues.views import queue_json
from ludo.schemas.base import load

blueprint = Blueprint("queues", "Matchmaking requests that an app has stored by name.", "/v1")

NAME = [path_parameter("name", "weekly")]
SENT = {"seat_count": 2, "ladder": "weekly", "ladder_period": "week"}
SHOWN = queue_json(LiveQueue("weekly", load(QueueSchema(), SENT), 3, examples.NOW), for_app=True)


@blueprint.get("/queues")
@blueprint.auth(APP_OR_PLAYER)
@blueprint.response(200, schemas.LiveQueueListSchema, example={"items": [SHOWN]})
def list_queues() -> Response:
    """List the app's queues

    Each has how many people are `waiting`. Only the key is shown `metadata`.
    """
    queues = usecases.list_all(context := current_context())
    return private_reply({"items": [queue_json(each, for_app=context.is_app) for each in queues]})


@blueprint.put("/app/queues/<pasted:name>", parameters=NAME)
@blueprint.auth(APP_KEY)
@blueprint.arguments(QueueSchema, example=SENT)
@blueprint.response(200, schemas.LiveQueueSchema, example=SHOWN)
def put_queue(name: str, body: Queue) -> Response:
    """Create or replace one queue

    The others stay as they are. Every worker follows a change within five seconds.
    """
    return private_reply(queue_json(usecases.put(current_context(), name, body), for_app=True))


@blueprint.delete("/app/queues/<pasted:name>", parameters=NAME)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(204, description="Nobody can search in it any more.")
def delete_queue(name: str) -> Response:
    """Delete one queue

    Its games go on. Its searches cannot be repeated, and so lapse.
    """
    apps.delete_queue(current_context(), name)
    return no_content()
