from flask import Response, request

from ludo.api.games import examples
from ludo.api.games.replies import GAME_ID, LOCATION, created_reply
from ludo.api.games.schemas import CreatedGame
from ludo.api.kit.blueprint import Blueprint
from ludo.api.kit.calls import current_call, public_call
from ludo.api.kit.replies import json_reply
from ludo.api.records import schemas
from ludo.game.refusals import Code
from ludo.usecases.records import transfer
from ludo.views.json import Json
from ludo.views.record import record_json

blueprint = Blueprint("records", "Export, import and fork games.", "/v1/games")

MAX_IMPORT = 4 * 1024 * 1024
RECORD = record_json(examples.hosted(examples.NEW_GAME), examples.NEW_GAME.events)


@blueprint.get("/<game_id>/record", parameters=GAME_ID)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: 5)
@blueprint.response(200, schemas.Record, example=RECORD)
def get_record(game_id: str) -> Response:
    """Export a game

    `ludo verify` checks the record offline. It is the same for everyone, and needs no credential.
    """
    return json_reply(
        transfer.export(public_call(), game_id), headers={"Cache-Control": "no-cache"}
    )


@blueprint.post("/import")
@blueprint.auth("As for creating a game.", required=False)
@blueprint.problems(Code.NOT_FOUND, Code.FORBIDDEN)
@blueprint.costly(lambda: 1 + min(request.content_length or MAX_IMPORT, MAX_IMPORT) // 16_384)
@blueprint.arguments(schemas.ImportRequest, max_bytes=MAX_IMPORT, example={"record": RECORD})
@blueprint.response(201, CreatedGame, example=examples.CREATED_TEST, headers=LOCATION)
def import_game(body: Json) -> Response:
    """Import or fork a game

    Replays a record through the rules into a new test game, which plays on with fresh dice or those
    of `test`. The first impossible step is refused. The body may be 4 MiB.
    """
    return created_reply(transfer.import_(current_call(), **body))
