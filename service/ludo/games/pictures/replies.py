"""What the routes that draw a picture have in common."""

from collections.abc import Callable, Sequence

from flask import Response, request
from marshmallow import Schema

from ludo import __version__
from ludo.context import Context
from ludo.errors import Code
from ludo.games.model import HostedGame
from ludo.games.replies import GAME_ID
from ludo.games.routes import ETAG
from ludo.http.blueprint import Blueprint, Decorator, View
from ludo.http.operations import IF_NONE_MATCH
from ludo.http.replies import conditional

Draw = Callable[[Context, HostedGame, int], bytes]

SVG, PNG = "image/svg+xml", "image/png"
BYTES = "application/octet-stream"  # for generated clients, some of which know no image type
FILE = {"type": "string", "format": "binary"}
RUNS_NOTHING = {"Content-Security-Policy": "default-src 'none'; sandbox"}


def picture_route(
    blueprint: Blueprint, name: str, media_type: str, query: type[Schema], problems: Sequence[Code]
) -> Decorator:
    def decorate(view: View) -> View:
        for decorator in (
            blueprint.alt_response(200, schema=FILE, content_type=BYTES),
            blueprint.response(200, FILE, content_type=media_type, headers=ETAG),
            blueprint.alt_response(304, description="Unchanged since that ETag.", headers=ETAG),
            blueprint.arguments(query, location="query"),
            blueprint.costly(as_crowd=True),
            blueprint.headers(IF_NONE_MATCH),
            blueprint.problems(*problems),
            blueprint.get(f"/<game_id>/{name}", parameters=GAME_ID),
        ):
            view = decorator(view)
        return view

    return decorate


def picture_reply(
    draw: Draw,
    media_type: str,
    context: Context,
    hosted: HostedGame,
    size: int,
    cache_control: str = "no-cache",
) -> Response:
    label = request.accept_mimetypes.best_match([media_type, BYTES], media_type)
    response = conditional(
        (hosted.revision, hosted.game.version, media_type, label, size, __version__),
        lambda: Response(draw(context, hosted, size), 200, RUNS_NOTHING, mimetype=label),
        cache_control,
    )
    response.headers["Vary"] = "Accept"
    return response
