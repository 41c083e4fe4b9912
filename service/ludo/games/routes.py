from flask import Response

from ludo.errors import Code
from ludo.games import examples, hosting, listing, requests, schemas, watching
from ludo.games.access import audience_of
from ludo.games.replies import (
    ACTION_PROBLEMS,
    GAME_ID,
    LOCATION,
    LOG_PROBLEMS,
    action_reply,
    created_reply,
    fit_to_show,
    page_reply,
    profiles_in,
    shown_game,
)
from ludo.games.views import game_json
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.http.operations import IF_NONE_MATCH, header
from ludo.http.replies import conditional, json_reply, no_content, private_reply
from ludo.schemas.json import Json

blueprint = Blueprint("games", "Create, read and end games.", "/v1/games")

HOST = "The host token, the hosting player's token or the app key."
ETAG = {"ETag": header("Send it back as `If-None-Match`.")}


@blueprint.post("")
@blueprint.auth(
    "None, an app key, or a player token, which takes the first human seat.", required=False
)
@blueprint.problems(*LOG_PROBLEMS, Code.FORBIDDEN)
@blueprint.arguments(requests.CreateGameRequestSchema, example=examples.CREATE)
@blueprint.response(201, schemas.CreatedGameSchema, example=examples.CREATED, headers=LOCATION)
def create_game(body: Json) -> Response:
    """Create a game

    With no open or invited seat it starts at once. Keep the tokens: only their hashes are stored.
    The example has known dice, so that the others can follow on. Leave out `test` for a real game.
    """
    return created_reply(hosting.create(current_context(), **body))


@blueprint.get("")
@blueprint.auth("An app key or a player token.")
@blueprint.problems(Code.FORBIDDEN)
@blueprint.arguments(requests.GamesQuerySchema, location="query")
@blueprint.response(200, schemas.GameListSchema, example={"items": [examples.ROLLED["game"]]})
def list_games(query: Json) -> Response:
    """List your games

    An app's come newest first, or with `idle_seconds` longest idle first. A player's come most
    urgent first: their turn by deadline, then games in play, those waiting, and those over.
    With several filters a page can be short or empty, so go on while there is a `next_cursor`.
    """
    return page_reply(listing.own_games(current_context(), **query))


@blueprint.get("/<game_id>", parameters=GAME_ID)
@blueprint.auth("None to watch. A token adds what its holder may see.", required=False)
@blueprint.problems(*LOG_PROBLEMS)
@blueprint.headers(IF_NONE_MATCH)
@blueprint.arguments(requests.VersionQuerySchema, location="query")
@blueprint.alt_response(304, description="Unchanged since that ETag.", headers=ETAG)
@blueprint.response(200, schemas.GameSchema, example=examples.ROLLED["game"], headers=ETAG)
def get_game(game_id: str, query: Json) -> Response:
    """Get a game"""
    hosted, now, *_ = watching.get_game(current_context(), game_id, **query)
    hosted, audience = fit_to_show(hosted), audience_of(current_context(), hosted)
    return conditional(
        (
            hosted.revision,
            hosted.game.version,
            bool(hosted.dice.secret),
            audience,
            profiles := profiles_in(hosted),
        ),
        lambda: json_reply(game_json(hosted, now, audience, profiles)),
        # A browser's cache would hand back an old remaining_ms.
        "no-store" if hosted.game.options.clock else "private, no-cache",
    )


@blueprint.patch("/<game_id>", parameters=GAME_ID)
@blueprint.auth(HOST)
@blueprint.problems(*LOG_PROBLEMS, Code.FORBIDDEN, Code.VERSION_CONFLICT)
@blueprint.arguments(requests.EditGameRequestSchema, example={"metadata": {"round": "2"}})
@blueprint.response(200, schemas.GameSchema, example=examples.EDITED)
def edit_game(game_id: str, body: Json) -> Response:
    """Change a game's metadata

    This is no event, and does not change `version`.
    """
    result = hosting.edit(context := current_context(), game_id, **body)
    game = shown_game(result.value, result.now, audience_of(context, result.value))
    return private_reply(game, 200, result.replayed)


@blueprint.delete("/<game_id>", parameters=GAME_ID)
@blueprint.auth(HOST)
@blueprint.problems(Code.NOT_FOUND, Code.FORBIDDEN)
@blueprint.response(204, description="The game and its events are gone.")
def delete_game(game_id: str) -> Response:
    """Delete a game

    The host cannot delete a `listed` game that is in play, or any game on a ladder.
    """
    hosting.delete(current_context(), game_id)
    return no_content()


@blueprint.post("/<game_id>/abort", parameters=GAME_ID)
@blueprint.auth(HOST)
@blueprint.problems(*ACTION_PROBLEMS)
@blueprint.arguments(requests.ActionRequestSchema, example={})
@blueprint.response(200, schemas.ActionResultSchema, example=examples.ABORTED)
def abort_game(game_id: str, body: Json) -> Response:
    """Abort a game

    Ends it with no winner, and shows its dice secret. Only the app may abort a `listed` game in
    play, or a game on a ladder.
    """
    return action_reply(hosting.abort(current_context(), game_id, **body))
