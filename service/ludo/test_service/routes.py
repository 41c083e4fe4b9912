from contextlib import suppress
from functools import cache

from flask import Response, after_this_request, current_app, request

from ludo.errors import Code
from ludo.game.faults import Fault
from ludo.http import acting_out, examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context, current_services
from ludo.http.operations import operation_id
from ludo.http.replies import STREAM_HEADERS, private_reply
from ludo.http.spec import Api
from ludo.schemas.json import Json, timestamp
from ludo.store.errors import Unavailable
from ludo.test_service import faults, schemas
from ludo.test_service.clock import Clock

blueprint = Blueprint(
    "testing",
    "Steer a whole service. Only `ludo serve --ephemeral` and `ludo.testing` have these routes.",
    "/v1/test",
)

FAULTS = {"operation": "findTable", "faults": ["lose_reply", "unavailable"]}


@blueprint.post("/clock")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.AdvanceServiceClockRequestSchema, example={"advance_seconds": 31})
@blueprint.response(200, schemas.ServiceClockSchema, example={"now": timestamp(examples.NOW)})
def advance_service_clock(body: Json) -> Response:
    """Move a test service's time on

    Answers once all that fell due has been done, each thing at its own time: clocks, bots' steps,
    lapsing searches, results, ratings and webhooks. Advancing by 0 just waits for that. Any other
    service answers 404.
    """
    clock: Clock = current_app.extensions["ludo.clock"]
    now, is_repeat = clock.advance(current_context(), **body)
    return private_reply({"now": timestamp(now)}, replayed=is_repeat)


@blueprint.post("/faults")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.AddServiceFaultsRequestSchema, example=FAULTS)
@blueprint.response(200, schemas.ServiceFaultsSchema, example=FAULTS)
def add_service_faults(body: Json) -> Response:
    """Make a test service's operation fail

    Its next calls each meet one fault, whoever makes them. The faults are those of a test game,
    and a stream can also `drop`: it is cut after its first message. Any other service answers 404.
    """
    is_stream = _operations(current_app.extensions["ludo.api"])
    pending, is_repeat = faults.add(current_context(), is_stream, **body)
    return private_reply(body | {"faults": pending}, replayed=is_repeat)


def meet_fault() -> Response | None:
    """A browser's preflight is no call, and so meets none."""
    name = None
    if request.endpoint and request.method not in ("OPTIONS", "HEAD"):
        with suppress(Unavailable):  # some routes need no Redis
            operation = operation_id(request.endpoint.rpartition(".")[2])
            name = faults.take(current_services().database, operation)
    if name == faults.DROP:
        request.environ["ludo.fault"] = name
        after_this_request(acting_out.drop)
    elif name and Fault(name).refuses:
        return acting_out.refuse(Fault(name))
    elif name:
        after_this_request(lambda reply: acting_out.spoil(Fault(name), reply))
    return None


blueprint.before_app_request(meet_fault)


@cache
def _operations(api: Api) -> dict[str, bool]:
    """By id, whether each is a stream."""
    return {
        operation["operationId"]: any(
            STREAM_HEADERS["Content-Type"] in reply.get("content", ())
            for reply in operation["responses"].values()
        )
        for item in api.spec.to_dict()["paths"].values()
        for method, operation in item.items()
        if method != "parameters"
    }
