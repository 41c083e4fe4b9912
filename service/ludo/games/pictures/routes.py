from flask import Response

from ludo.games import watching
from ludo.games.pictures import usecases as pictures
from ludo.games.pictures.replies import PNG, SVG, Draw, picture_reply, picture_route
from ludo.games.pictures.schemas import PictureQuerySchema
from ludo.games.replies import LOG_PROBLEMS
from ludo.http.blueprint import Blueprint
from ludo.http.context import paying_context
from ludo.schemas.json import Json

blueprint = Blueprint(
    "pictures", "The board, drawn. The same for everyone, with no credential.", "/v1/games"
)

FOR_A_WEEK = "public, max-age=604800, immutable"


@picture_route(blueprint, "board.svg", SVG, PictureQuerySchema, LOG_PROBLEMS)
def get_board_svg(game_id: str, query: Json) -> Response:
    """Draw a game as SVG

    Pieces are labelled from 1, so the one labelled 2 is `piece` 1. Those that can move are ringed.
    """
    return _reply(pictures.svg, SVG, game_id, **query)


@picture_route(blueprint, "board.png", PNG, PictureQuerySchema, LOG_PROBLEMS)
def get_board_png(game_id: str, query: Json) -> Response:
    """Draw a game as PNG

    The same drawing as the SVG. Give chat apps a URL with `version`, since they cache by URL.
    """
    return _reply(pictures.png, PNG, game_id, **query)


def _reply(
    draw: Draw, media_type: str, game_id: str, size: int, version: int | None = None
) -> Response:
    context = paying_context()
    hosted = watching.get_game(context, game_id, version, as_crowd=True).hosted
    return picture_reply(
        draw, media_type, context, hosted, size, FOR_A_WEEK if version else "no-cache"
    )
