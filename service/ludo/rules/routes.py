from ludo.engine.board import BOARDS
from ludo.errors import Code, Refusal
from ludo.http.blueprint import Blueprint
from ludo.rules import schemas
from ludo.rules.views import board_json, rulesets_json
from ludo.schemas.json import Json

blueprint = Blueprint("rules", "The rules on offer, and the boards' geometry.", "/v1")

BOARDS_JSON = {str(arm_length): board_json(board) for arm_length, board in BOARDS.items()}
ARM_LENGTH = {
    "name": "arm_length",
    "in": "path",
    "description": "As in a game's `rules`.",
    "schema": {"type": "integer", "minimum": min(BOARDS), "maximum": max(BOARDS)},
    "example": 6,
}


def _abridged(board: Json) -> Json:
    red = board["colors"][0]
    return {**board, "track": board["track"][:2], "colors": [{**red, "path": red["path"][:2]}]}


@blueprint.get("/rulesets")
@blueprint.response(200, schemas.RulesetsSchema, example=rulesets_json())
def get_rulesets() -> Json:
    """List the presets and options"""
    return rulesets_json()


@blueprint.get("/boards/<arm_length>", parameters=[ARM_LENGTH])
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(200, schemas.BoardSchema, example=_abridged(BOARDS_JSON["6"]))
def get_board(arm_length: str) -> Json:
    """Get a board's geometry

    Every cell's coordinates, for each colour and progress.
    """
    if (arm_length := arm_length.removesuffix(".0")) not in BOARDS_JSON:
        raise Refusal(Code.NOT_FOUND, f"Ask for arm length {' or '.join(BOARDS_JSON)}.")
    return BOARDS_JSON[arm_length]
