from flask import Response

from ludo.apps import schemas
from ludo.apps import usecases as apps
from ludo.apps.model import App
from ludo.apps.views import app_json
from ludo.errors import Code
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context
from ludo.http.replies import private_reply
from ludo.schemas.json import Json

blueprint = Blueprint("app", "An app's own settings.", "/v1/app")

EDIT = {"queues": {"ranked": {"seat_count": 2, "ladder": "season-1"}}}
APP = app_json(App(examples.id_of("app"), "parlour", b"", True, examples.NOW))


@blueprint.get("")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.response(200, schemas.AppSchema, example=APP)
def get_app() -> Response:
    """Get the calling app"""
    return private_reply(app_json(apps.get_own(current_context())))


@blueprint.patch("")
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.arguments(schemas.EditAppRequestSchema, example=EDIT)
@blueprint.response(200, schemas.AppSchema, example=APP | EDIT)
def edit_app(body: Json) -> Response:
    """Change the calling app

    Every worker follows a change within five seconds.
    """
    result = apps.edit_own(current_context(), **body)
    return private_reply(app_json(result.value), 200, result.replayed)
