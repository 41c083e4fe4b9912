from ludo.engine.board import ARM_LENGTHS, BOARDS
from ludo.engine.rules import STANDARD
from ludo.errors import Code, Refusal
from ludo.http.blueprint import Blueprint
from ludo.rules import schemas
from ludo.rules.views import board_json, rulesets_json
from ludo.schemas.json import Json

blueprint = Blueprint("rules", "The rules on offer, and the boards' geometry.", "/v1")

BOARDS_JSON = {(arms, str(length)): board_json(board) for (arms, length), board in BOARDS.items()}
ARM_LENGTH = {
    "name": "arm_length",
    "in": "path",
    "description": "As in a game's `rules`.",
    "schema": {"type": "integer", "minimum": min(ARM_LENGTHS), "maximum": max(ARM_LENGTHS)},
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
@blueprint.arguments(schemas.BoardQuerySchema, location="query")
@blueprint.response(200, schemas.BoardSchema, example=_abridged(BOARDS_JSON[4, "6"]))
def get_board(query: Json, arm_length: str) -> Json:
    """Get a board's geometry

    Every cell's coordinates, for each colour and progress.
    """
    shape = query.get("arms", STANDARD.arms), arm_length.removesuffix(".0")
    if shape not in BOARDS_JSON:
        raise Refusal(Code.NOT_FOUND, f"Ask for arm length {' or '.join(map(str, ARM_LENGTHS))}.")
    return BOARDS_JSON[shape]
