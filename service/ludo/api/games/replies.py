"""What the routes that concern one game have in common."""

from flask import Response

from ludo.api.games import examples
from ludo.api.kit.operations import header
from ludo.api.kit.replies import json_reply
from ludo.game.refusals import Code
from ludo.usecases.hosting import Created
from ludo.usecases.ledger import Outcome
from ludo.views.json import Json
from ludo.views.results import action_json

GAME_ID = [{"name": "game_id", "in": "path", "schema": {"type": "string"}, "example": examples.ID}]
LOCATION = {"Location": header("The new game's path.")}
ACTION_PROBLEMS = (Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT, Code.GAME_NOT_ACTIVE)


def outcome_json(outcome: Outcome) -> Json:
    return action_json(outcome.hosted, outcome.events, outcome.after, outcome.audience)


def action_reply(outcome: Outcome, status: int = 200, **extra: object) -> Response:
    headers = {"Idempotent-Replayed": "true"} if outcome.replayed else None
    return json_reply(outcome_json(outcome) | extra, status, headers)


def created_reply(created: Created) -> Response:
    outcome, host_token, seat_tokens = created
    response = action_reply(outcome, 201, host_token=host_token, seat_tokens=seat_tokens)
    response.headers["Location"] = f"/v1/games/{outcome.hosted.game.id}"
    response.headers["Cache-Control"] = "no-store"
    return response
