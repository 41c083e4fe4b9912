from flask import Response

from ludo import __version__
from ludo.errors import Code
from ludo.games.pictures.replies import PNG, SVG, Draw, picture_reply, picture_route
from ludo.games.replies import GAME_ID, LOG_PROBLEMS
from ludo.games.reviews import usecases as reviews
from ludo.games.reviews.schemas import ChartQuerySchema, ReviewSchema
from ludo.games.routes import ETAG
from ludo.http.blueprint import Blueprint
from ludo.http.context import paying_context
from ludo.http.operations import IF_NONE_MATCH
from ludo.http.replies import conditional, json_reply
from ludo.review.views import review_json
from ludo.schemas.json import Json

blueprint = Blueprint(
    "reviews",
    "How much of a result was luck. The same for everyone, with no credential.",
    "/v1/games",
)

PROBLEMS = (*LOG_PROBLEMS, Code.GAME_NOT_OVER, Code.NO_REVIEW)
_SEAT = {"starting_chance": 0.5, "chance_lost": 0, "decisions": 0, "best_moves": 0, "mistakes": []}
EXAMPLE = {
    "seats": [
        _SEAT | {"color": "red", "final_chance": 1, "luck": 0.5},
        _SEAT | {"color": "yellow", "final_chance": 0, "luck": -0.5},
    ],
    "turning_points": [
        {
            "seq": 4,
            "type": "rolled",
            "color": "red",
            "die": 1,
            "changes": {"red": 0.5, "yellow": -0.5},
        }
    ],
    "timeline": [{"seq": 5, "chances": {"red": 1, "yellow": 0}}],
}


@blueprint.get("/<game_id>/review", parameters=GAME_ID)
@blueprint.problems(*PROBLEMS)
@blueprint.headers(IF_NONE_MATCH)
@blueprint.costly(as_crowd=True)
@blueprint.alt_response(304, description="Unchanged since that ETag.", headers=ETAG)
@blueprint.response(200, ReviewSchema, example=EXAMPLE, headers=ETAG)
def get_review(game_id: str) -> Response:
    """Review a game

    Splits the result of a game that is over into each seat's luck and mistakes. The first request
    works the review out, which takes about a second, and it is then kept with the game.
    """
    context = paying_context()
    hosted = reviews.reviewable_game(context, game_id)
    return conditional(
        (game_id, hosted.game.finished_at, __version__),
        lambda: json_reply(review_json(reviews.get_review(context, hosted))),
        "no-cache",
    )


@picture_route(blueprint, "review.svg", SVG, ChartQuerySchema, PROBLEMS)
def get_review_svg(game_id: str, query: Json) -> Response:
    """Draw a game's review as SVG

    A chart of each seat's chance to win, move by move, above a table of their luck and mistakes.
    """
    return _chart(reviews.svg, SVG, game_id, **query)


@picture_route(blueprint, "review.png", PNG, ChartQuerySchema, PROBLEMS)
def get_review_png(game_id: str, query: Json) -> Response:
    """Draw a game's review as PNG

    The same drawing as the SVG, for chat apps.
    """
    return _chart(reviews.png, PNG, game_id, **query)


def _chart(draw: Draw, media_type: str, game_id: str, size: int) -> Response:
    context = paying_context()
    return picture_reply(draw, media_type, context, reviews.reviewable_game(context, game_id), size)
