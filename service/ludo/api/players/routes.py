from flask import Response

from ludo.accounts.players import Player
from ludo.api.games import examples
from ludo.api.http.blueprint import APP_KEY, Blueprint
from ludo.api.http.context import current_context
from ludo.api.http.operations import path_parameter
from ludo.api.http.replies import private_reply
from ludo.api.players import schemas
from ludo.errors import Code
from ludo.usecases.accounts import players
from ludo.views.accounts import player_json
from ludo.views.json import Json

blueprint = Blueprint("players", "People who are known from one game to the next.", "/v1/players")

PLAYER = Player(examples.id_of("player"), examples.NOW, examples.id_of("app"), "North", "81")
CREATED = {"player": player_json(PLAYER, 0, 0), "player_token": examples.token("ptok")}


@blueprint.post("")
@blueprint.auth("An app key, or none for a guest.", required=False)
@blueprint.problems(Code.FORBIDDEN, Code.RATE_LIMITED)
@blueprint.arguments(schemas.CreatePlayerRequestSchema, example={"name": "North"})
@blueprint.response(201, schemas.CreatedPlayerSchema, example=CREATED)
def create_player(body: Json) -> Response:
    """Create a player, or sign one in

    With an app key and `external_id`, it is always the same player, with a fresh token.
    """
    profile, token, replayed = players.sign_in(current_context(), **body)
    return private_reply({"player": player_json(*profile), "player_token": token}, 201, replayed)


@blueprint.get("/me")
@blueprint.auth("A player token.")
@blueprint.problems(Code.FORBIDDEN)
@blueprint.costly()
@blueprint.response(200, schemas.PlayerSchema, example=player_json(PLAYER, 12, 5))
def get_me() -> Response:
    """Get the calling player"""
    return private_reply(player_json(*players.me(current_context())))


@blueprint.post("/<player_id>/link", parameters=[path_parameter("player_id", PLAYER.id)])
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.arguments(schemas.LinkPlayerRequestSchema, example={"external_id": "81"})
@blueprint.response(200, schemas.PlayerSchema, example=player_json(PLAYER, 12, 5))
def link_player(player_id: str, body: Json) -> Response:
    """Give a guest an external id

    For when a guest signs up. They keep their tokens, their games and their score.
    """
    profile, replayed = players.link(current_context(), player_id, **body)
    return private_reply(player_json(*profile), 200, replayed)
