from flask import Response
from msgspec.structs import replace

from ludo.errors import Code
from ludo.http import examples
from ludo.http.blueprint import APP_KEY, Blueprint
from ludo.http.context import current_context
from ludo.http.operations import path_parameter
from ludo.http.replies import no_content, private_reply
from ludo.players import external_ids, listing, schemas, signing_in, usecases
from ludo.players.model import Player, Totals
from ludo.players.views import player_json
from ludo.schemas.json import Json, present

blueprint = Blueprint("players", "People who are known from one game to the next.", "/v1/players")

PLAYER = Player(examples.id_of("player"), examples.NOW, examples.id_of("app"), "North", "81")
CREATED = {"player": player_json(PLAYER), "player_token": examples.token("ptok")}
SHOWN = player_json(replace(PLAYER, totals=Totals(12, 5, 1)))
PLAYER_ID = [path_parameter("player_id", PLAYER.id)]
OWNER = "The app key, or the player's own token, with which their id may be `me`."


@blueprint.post("")
@blueprint.auth("An app key, or none for a guest.", required=False)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.arguments(schemas.CreatePlayerRequestSchema, example={"name": "North"})
@blueprint.response(201, schemas.CreatedPlayerSchema, example=CREATED)
def create_player(body: Json) -> Response:
    """Create a player, or sign one in

    With an app key and `external_id`, it is always the same player, with a fresh token.
    """
    result, token = signing_in.sign_in(current_context(), **body)
    content = {"player": player_json(result.value), "player_token": token}
    return private_reply(content, 201, result.replayed)


@blueprint.get("")
@blueprint.auth(OWNER)
@blueprint.costly()
@blueprint.arguments(schemas.PlayersQuerySchema, location="query")
@blueprint.response(200, schemas.PlayerListSchema, example={"items": [SHOWN]})
def list_players(query: Json) -> Response:
    """List the app's players, or find one

    Newest first. A player's token needs `external_id`, and finds only that player.
    """
    found, next_cursor = listing.page(current_context(), **query)
    return private_reply(present(items=[*map(player_json, found)], next_cursor=next_cursor))


@blueprint.get("/me")
@blueprint.auth("A player token.")
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly()
@blueprint.response(200, schemas.PlayerSchema, example=SHOWN)
def get_me() -> Response:
    """Get the calling player"""
    return private_reply(player_json(usecases.get(current_context(), "me")))


@blueprint.get("/<player_id>", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.costly()
@blueprint.response(200, schemas.PlayerSchema, example=SHOWN)
def get_player(player_id: str) -> Response:
    """Get a player"""
    return private_reply(player_json(usecases.get(current_context(), player_id)))


@blueprint.patch("/<player_id>", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.EditPlayerRequestSchema, example={"name": "North"})
@blueprint.response(200, schemas.PlayerSchema, example=SHOWN)
def edit_player(player_id: str, body: Json) -> Response:
    """Change or ban a player

    A banned player's tokens are refused, and they lose their games in play, which bots finish.
    Sending `banned` replaces the whole ban, so one with no `banned_until` lasts until it is lifted.
    """
    result = usecases.edit(current_context(), player_id, **body)
    return private_reply(player_json(result.value), 200, result.replayed)


@blueprint.delete("/<player_id>", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.response(204, description="The player is gone.")
def delete_player(player_id: str) -> Response:
    """Delete a player

    They resign from their games, and their tokens, results and ratings go. Within a minute no game
    shows their name or ids. Their `external_id` can sign up anew.
    """
    usecases.delete(current_context(), player_id)
    return no_content()


@blueprint.post("/<player_id>/sign-out", parameters=PLAYER_ID)
@blueprint.auth(OWNER)
@blueprint.problems(Code.NOT_FOUND)
@blueprint.arguments(schemas.SignOutRequestSchema, example={})
@blueprint.response(204, description="Their player, seat and host tokens have ended.")
def sign_out_player(player_id: str, body: Json) -> Response:
    """Sign a player out everywhere"""
    return no_content(usecases.sign_out(current_context(), player_id, **body).replayed)


@blueprint.post("/<player_id>/link", parameters=PLAYER_ID)
@blueprint.auth(APP_KEY)
@blueprint.problems(Code.FORBIDDEN, Code.NOT_FOUND)
@blueprint.arguments(schemas.LinkPlayerRequestSchema, example={"external_id": "81"})
@blueprint.response(200, schemas.PlayerSchema, example=SHOWN)
def link_player(player_id: str, body: Json) -> Response:
    """Give a guest an external id

    For when a guest signs up. They keep their tokens, their games and their score.
    """
    result = external_ids.link(current_context(), player_id, **body)
    return private_reply(player_json(result.value), 200, result.replayed)
