from flask import Response

from ludo.games import examples
from ludo.games.controls import schemas
from ludo.games.controls import usecases as controls
from ludo.games.replies import ACTION_PROBLEMS, GAME_ID, action_reply
from ludo.games.schemas import ActionResultSchema
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.schemas.json import Json

blueprint = Blueprint("controls", "Steer a test game.", "/v1/games")

TEST_HOST = "The host token of a test game."
NO_EVENTS = examples.result(examples.TEST_GAME._replace(events=[]), examples.HOST)
FAULTS = {"faults": ["lose_reply", "unavailable"]}


@blueprint.post("/<game_id>/test/dice", parameters=GAME_ID)
@blueprint.auth(TEST_HOST)
@blueprint.problems(*ACTION_PROBLEMS)
@blueprint.arguments(schemas.AddDiceRequestSchema, example={"dice": [6, 3]})
@blueprint.response(200, ActionResultSchema, example=NO_EVENTS)
def add_test_dice(game_id: str, body: Json) -> Response:
    """Script more dice"""
    return action_reply(controls.add_dice(current_context(), game_id, **body))


@blueprint.post("/<game_id>/test/clock", parameters=GAME_ID)
@blueprint.auth(TEST_HOST)
@blueprint.problems(*ACTION_PROBLEMS)
@blueprint.arguments(schemas.AdvanceClockRequestSchema, example={"advance_seconds": 31})
@blueprint.response(200, ActionResultSchema, example=NO_EVENTS)
def advance_test_clock(game_id: str, body: Json) -> Response:
    """Advance a manual clock

    Answers once all that fell due has happened.
    """
    return action_reply(controls.advance_clock(current_context(), game_id, **body))


@blueprint.post("/<game_id>/test/faults", parameters=GAME_ID)
@blueprint.auth(TEST_HOST)
@blueprint.problems(*ACTION_PROBLEMS)
@blueprint.arguments(schemas.AddFaultsRequestSchema, example=FAULTS)
@blueprint.response(200, schemas.PendingFaultsSchema, example=NO_EVENTS | FAULTS)
def add_test_faults(game_id: str, body: Json) -> Response:
    """Make rolls and moves fail

    The game's next rolls and moves each meet one fault, and so do retries. `lose_reply` makes the
    action and closes the connection with no answer. `unavailable` is a 503 and `rate_limited` a
    429, with nothing changed. `slow` makes the action and answers three seconds late.
    """
    result = controls.add_faults(current_context(), game_id, **body)
    return action_reply(result, faults=result.value.faults)
