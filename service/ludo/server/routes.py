from contextlib import suppress

from flask import Response, current_app, request

from ludo.errors import Code, Refusal
from ludo.http.blueprint import Blueprint
from ludo.http.context import bearer_credential, current_services, path_prefix
from ludo.http.spec import served_under
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Text
from ludo.schemas.json import Json
from ludo.store.errors import Unavailable
from ludo.store.keys import digest
from ludo.store.redis.health import memory_of
from ludo.telemetry import metrics
from ludo.webhooks.storage import DeliveryStore

blueprint = Blueprint("service", "The service itself.")

OK = {"status": "ok"}
ANY_OBJECT = {"type": "object", "additionalProperties": True}


class HealthSchema(ReplySchema):
    status = Text("`ok`.", required=True)


@blueprint.get("/healthz")
@blueprint.response(200, HealthSchema, example=OK)
def check_health() -> Json:
    """Check that the process answers"""
    return OK


@blueprint.get("/readyz")
@blueprint.response(200, HealthSchema, example=OK)
def check_ready() -> Json:
    """Check that Redis takes writes too"""
    current_services().check_ready()
    return OK


@blueprint.get("/metrics")
@blueprint.auth("The operator's `LUDO_METRICS_TOKEN`, if one is set.", required=False)
@blueprint.response(
    200, {"type": "string"}, content_type="text/plain", example="ludo_streams 3.0\n"
)
def get_metrics() -> Response:
    """Get Prometheus metrics

    Added up over this machine's workers.
    """
    services = current_services()
    token = services.settings.metrics_token
    if token and digest(bearer_credential(request.environ) or "") != digest(token):
        raise Refusal(Code.UNAUTHORIZED, "Send the operator's metrics token.")
    figures = None
    with suppress(Unavailable):
        backlog = DeliveryStore(services).backlogs().total()
        figures = metrics.RedisFigures(backlog, [*memory_of(services.database).values()])
    return Response(metrics.exposition(figures), content_type=metrics.CONTENT_TYPE)


@blueprint.get("/openapi.json")
@blueprint.response(200, ANY_OBJECT, example={"openapi": "3.0.3"})
def get_spec() -> Response:
    """Get this document"""
    return _spec_response(current_app.extensions["ludo.api"].document)


@blueprint.get("/openapi-go.json")
@blueprint.response(200, ANY_OBJECT, example={"openapi": "3.0.3"})
def get_go_spec() -> Response:
    """Get this document for generating a Go client

    Each object in a reply has `additionalProperties: true`, so the client accepts new fields.
    """
    return _spec_response(current_app.extensions["ludo.api"].go_document)


def _spec_response(document: bytes) -> Response:
    return Response(served_under(path_prefix(), document), content_type="application/json")
