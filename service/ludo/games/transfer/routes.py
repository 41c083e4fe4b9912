from flask import Response, request

from ludo.errors import Code
from ludo.games import examples
from ludo.games.replies import GAME_ID, LOCATION, LOG_PROBLEMS, created_reply
from ludo.games.schemas import CreatedGameSchema
from ludo.games.transfer import usecases as transfer
from ludo.games.transfer.schemas import MAX_IMPORT, ImportRequestSchema
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context, paying_context
from ludo.http.replies import json_reply
from ludo.records.export import record_json
from ludo.records.schemas import RecordSchema
from ludo.schemas.json import Json

blueprint = Blueprint("records", "Export, import and fork games.", "/v1/games")

RECORD = record_json(*examples.NEW_GAME, examples.hosted(examples.NEW_GAME).name_at, b"")


@blueprint.get("/<game_id>/record", parameters=GAME_ID)
@blueprint.problems(*LOG_PROBLEMS)
@blueprint.response(200, RecordSchema, example=RECORD)
def get_record(game_id: str) -> Response:
    """Export a game

    `ludo verify` checks the record offline. It is the same for everyone, and needs no credential.
    """
    return json_reply(
        transfer.export(paying_context(), game_id), headers={"Cache-Control": "no-cache"}
    )


@blueprint.post("/import")
@blueprint.auth("As for creating a game.", required=False)
@blueprint.problems(*LOG_PROBLEMS, Code.FORBIDDEN)
@blueprint.costly(lambda: 1 + min(request.content_length or MAX_IMPORT, MAX_IMPORT) // 16_384)
@blueprint.arguments(ImportRequestSchema, example={"record": RECORD})
@blueprint.response(201, CreatedGameSchema, example=examples.CREATED, headers=LOCATION)
def import_game(body: Json) -> Response:
    """Import or fork a game

    Replays a record through the rules into a new test game, which plays on with fresh dice or those
    of `test`. The first impossible step is refused. The body may be 4 MiB.
    """
    return created_reply(transfer.import_(current_context(), **body))
