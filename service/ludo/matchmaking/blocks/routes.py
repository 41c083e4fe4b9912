from flask import Response

from ludo.errors import Code
from ludo.http import examples
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.http.replies import no_content, private_reply
from ludo.matchmaking.blocks import schemas, usecases
from ludo.matchmaking.blocks.usecases import Blocked
from ludo.matchmaking.blocks.views import block_json
from ludo.players.blocks import Block
from ludo.players.routes import OWNER, PLAYER, PLAYER_ID
from ludo.schemas.json import Json

blueprint = Blueprint("blocks", "Whom a player will not be matched with.", "/v1/players")

BLOCK = Block(examples.id_of("block"), PLAYER.id, examples.NOW)
SHOWN = block_json(Blocked(BLOCK, PLAYER, shows_id=False), for_app=False)
COST = 10  # in costly units, since a full list names 200 players


@blueprint.post("/<player_id>/blocks", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: COST)
@blueprint.arguments(schemas.BlockRequestSchema, example={"player_id": PLAYER.id})
@blueprint.response(201, schemas.BlockSchema, example=SHOWN)
def create_block(player_id: str, body: Json) -> Response:
    """Block a player

    Matchmaking never seats the two together, and the other is not told. If both are waiting at one
    table, the blocking player leaves it. A player can have 200 blocks.
    """
    blocked, replayed = usecases.add(context := current_context(), player_id, **body)
    return private_reply(block_json(blocked, for_app=context.is_app), 201, replayed)


@blueprint.get("/<player_id>/blocks", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly(lambda: COST)
@blueprint.response(200, schemas.BlockListSchema, example={"items": [SHOWN]})
def list_blocks(player_id: str) -> Response:
    """List a player's blocks"""
    found = usecases.list_all(context := current_context(), player_id)
    return private_reply({"items": [block_json(each, for_app=context.is_app) for each in found]})


@blueprint.delete(
    "/<player_id>/blocks/<block_id>", parameters=[*PLAYER_ID, path_parameter("block_id", BLOCK.id)]
)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(204, description="The two can be matched again.")
def delete_block(player_id: str, block_id: str) -> Response:
    """Lift a block"""
    usecases.lift(current_context(), player_id, block_id)
    return no_content()
