from flask import Response

from ludo.errors import Code
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.http.paging import PageQuerySchema, page_of
from ludo.http.replies import no_content, private_reply
from ludo.schemas.json import Json
from ludo.webhooks import samples, schemas, usecases
from ludo.webhooks.model import Attempt, Webhook
from ludo.webhooks.views import attempt_json, webhook_json

blueprint = Blueprint("webhooks", "Have an app's events sent to it.", "/v1/webhooks")

URL = "https://app.example/ludo"  # no one can own this name, so trying the example leaks nothing
WEBHOOK = Webhook(examples.id_of("wh"), URL, bytes(32), examples.NOW)
ATTEMPT = Attempt(
    examples.token("msg", "0"), examples.NOW, examples.id_of("game"), 3, "turn_started", 1, 200
)
WEBHOOK_ID = [path_parameter("webhook_id", WEBHOOK.id)]


@blueprint.post("")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.arguments(schemas.CreateWebhookRequestSchema, example={"url": WEBHOOK.url})
@blueprint.response(
    201, schemas.CreatedWebhookSchema, example=webhook_json(WEBHOOK, with_secret=True)
)
def create_webhook(body: Json) -> Response:
    """Create a webhook

    Each event from now on is POSTed at least once, signed as Standard Webhooks has it. The body is
    a `WebhookMessage`.
    """
    webhook, replayed = usecases.create(current_context(), **body)
    return private_reply(webhook_json(webhook, with_secret=True), 201, replayed)


@blueprint.get("")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, schemas.WebhookListSchema, example={"items": [webhook_json(WEBHOOK)]})
def list_webhooks(query: Json) -> Response:
    """List the app's webhooks"""
    items = [webhook_json(webhook) for webhook in usecases.list_all(current_context())]
    return private_reply(page_of(items, ("created_at", "id"), **query))


@blueprint.get("/<webhook_id>", parameters=WEBHOOK_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.response(200, schemas.WebhookSchema, example=webhook_json(WEBHOOK))
def get_webhook(webhook_id: str) -> Response:
    """Get a webhook"""
    return private_reply(webhook_json(usecases.get(current_context(), webhook_id)))


@blueprint.delete("/<webhook_id>", parameters=WEBHOOK_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.response(204, description="Nothing more is sent to it.")
def delete_webhook(webhook_id: str) -> Response:
    """Delete a webhook"""
    usecases.delete(current_context(), webhook_id)
    return no_content()


@blueprint.get("/<webhook_id>/deliveries", parameters=WEBHOOK_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, schemas.DeliveryListSchema, example={"items": [attempt_json(ATTEMPT)]})
def list_deliveries(webhook_id: str, query: Json) -> Response:
    """List a webhook's recent deliveries

    The last 200 attempts, newest first.
    """
    items = [attempt_json(attempt) for attempt in usecases.attempts(current_context(), webhook_id)]
    return private_reply(page_of(items, ("at", "seq", "id", "attempt"), **query))


@blueprint.post("/<webhook_id>/test", parameters=WEBHOOK_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.arguments(schemas.TestWebhookRequestSchema, example={})
@blueprint.response(200, schemas.DeliverySchema, example=attempt_json(ATTEMPT))
def test_webhook(webhook_id: str, body: Json) -> Response:
    """Send a sample to a webhook

    One signed message with `is_test`, about a game that does not exist. The reply is the attempt,
    whether or not it succeeded. It is not tried again.
    """
    attempt, replayed = samples.send(current_context(), webhook_id)
    return private_reply(attempt_json(attempt), 200, replayed)
