from flask import Response, current_app

from ludo.api.kit.blueprint import Blueprint
from ludo.api.kit.calls import public_call
from ludo.api.service import schemas
from ludo.game.refusals import Code
from ludo.views.json import Json

blueprint = Blueprint("service", "The service itself.")

OK = {"status": "ok"}


@blueprint.get("/healthz")
@blueprint.response(200, schemas.Health, example=OK)
def check_health() -> Json:
    """Check that the process answers"""
    return OK


@blueprint.get("/readyz")
@blueprint.problems(Code.UNAVAILABLE)
@blueprint.response(200, schemas.Health, example=OK)
def check_ready() -> Json:
    """Check that Redis answers too"""
    public_call().backend.check_ready()
    return OK


@blueprint.get("/openapi.json")
@blueprint.response(
    200, {"type": "object", "additionalProperties": True}, example={"openapi": "3.0.3"}
)
def get_spec() -> Response:
    """Get this document"""
    return Response(current_app.extensions["ludo.api"].document, content_type="application/json")
