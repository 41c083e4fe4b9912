from flask import Response

from ludo.apps.model import DEFAULT_EMOTES
from ludo.errors import Code
from ludo.games.emotes import schemas
from ludo.games.emotes import usecases as emotes
from ludo.games.play.routes import SEAT
from ludo.games.replies import GAME_ID, LOG_PROBLEMS
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.http.replies import no_content, private_reply
from ludo.schemas.json import Json

blueprint = Blueprint("emotes", "Let players react, with nothing to moderate.", "/v1")


@blueprint.get("/emotes")
@blueprint.auth("None for the default list; an app key or its player's token.", required=False)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.EmotesQuerySchema, location="query")
@blueprint.response(200, schemas.EmoteListSchema, example={"items": list(DEFAULT_EMOTES)})
def list_emotes(query: Json) -> Response:
    """List the emotes that you can send"""
    return private_reply({"items": emotes.list_emotes(current_context(), **query)})


@blueprint.post("/games/<game_id>/emotes", parameters=GAME_ID)
@blueprint.auth(SEAT)
@blueprint.problems(*LOG_PROBLEMS, Code.FORBIDDEN)
@blueprint.arguments(schemas.EmoteRequestSchema, example={"emote": DEFAULT_EMOTES[0]})
@blueprint.response(204, description="It has gone to the streams that are open.")
def send_emote(game_id: str, body: Json) -> Response:
    """Send an emote

    Only streams opened with `emotes=true` get it. It is not stored, and does not change `version`.
    A seat may send ten a minute.
    """
    return no_content(emotes.send(current_context(), game_id, **body).replayed)
