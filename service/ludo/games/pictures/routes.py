from collections.abc import Callable

from flask import Response, request

from ludo import __version__
from ludo.context import Context
from ludo.games import watching
from ludo.games.model import HostedGame
from ludo.games.pictures import usecases as pictures
from ludo.games.pictures.schemas import PictureQuerySchema
from ludo.games.replies import GAME_ID, LOG_PROBLEMS
from ludo.games.routes import ETAG
from ludo.http.blueprint import Blueprint, Decorator, View
from ludo.http.context import paying_context
from ludo.http.operations import IF_NONE_MATCH
from ludo.http.replies import conditional
from ludo.schemas.json import Json

blueprint = Blueprint(
    "pictures", "The board, drawn. The same for everyone, with no credential.", "/v1/games"
)

SVG, PNG = "image/svg+xml", "image/png"
BYTES = "application/octet-stream"  # for generated clients, some of which know no image type
FILE = {"type": "string", "format": "binary"}
RUNS_NOTHING = {"Content-Security-Policy": "default-src 'none'; sandbox"}
FOR_A_WEEK = "public, max-age=604800, immutable"


def _picture_route(extension: str, media_type: str) -> Decorator:
    def decorate(view: View) -> View:
        for decorator in (
            blueprint.alt_response(200, schema=FILE, content_type=BYTES),
            blueprint.response(200, FILE, content_type=media_type, headers=ETAG),
            blueprint.alt_response(304, description="Unchanged since that ETag.", headers=ETAG),
            blueprint.arguments(PictureQuerySchema, location="query"),
            blueprint.costly(as_crowd=True),
            blueprint.headers(IF_NONE_MATCH),
            blueprint.problems(*LOG_PROBLEMS),
            blueprint.get(f"/<game_id>/board.{extension}", parameters=GAME_ID),
        ):
            view = decorator(view)
        return view

    return decorate


@_picture_route("svg", SVG)
def get_board_svg(game_id: str, query: Json) -> Response:
    """Draw a game as SVG

    Pieces are labelled from 1, so the one labelled 2 is `piece` 1. Those that can move are ringed.
    """
    return _reply(pictures.svg, SVG, game_id, **query)


@_picture_route("png", PNG)
def get_board_png(game_id: str, query: Json) -> Response:
    """Draw a game as PNG

    The same drawing as the SVG. Give chat apps a URL with `version`, since they cache by URL.
    """
    return _reply(pictures.png, PNG, game_id, **query)


def _reply(
    draw: Callable[[Context, HostedGame, int], bytes],
    media_type: str,
    game_id: str,
    size: int,
    version: int | None = None,
) -> Response:
    context = paying_context()
    hosted = watching.get_game(context, game_id, version, as_crowd=True).hosted
    label = request.accept_mimetypes.best_match([media_type, BYTES], media_type)
    response = conditional(
        (hosted.revision, hosted.game.version, media_type, label, size, __version__),
        lambda: Response(draw(context, hosted, size), 200, RUNS_NOTHING, mimetype=label),
        FOR_A_WEEK if version else "no-cache",
    )
    response.headers["Vary"] = "Accept"
    return response
