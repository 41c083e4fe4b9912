"""What the routes that concern one game have in common."""

from collections.abc import Callable

from flask import Response

from ludo.api.games import examples
from ludo.api.kit.operations import header
from ludo.api.kit.replies import json_reply
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code
from ludo.usecases.hosting import Created
from ludo.usecases.ledger import Outcome
from ludo.usecases.listing import Page
from ludo.usecases.tables import Joined
from ludo.views.game import Audience, game_json
from ludo.views.json import Json, present
from ludo.views.results import action_json

GAME_ID = [{"name": "game_id", "in": "path", "schema": {"type": "string"}, "example": examples.ID}]
LOCATION = {"Location": header("The new game's path.")}
ACTION_PROBLEMS = (Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT, Code.GAME_NOT_ACTIVE)


def outcome_json(outcome: Outcome) -> Json:
    return action_json(outcome.hosted, outcome.now, outcome.events, outcome.after, outcome.audience)


def action_reply(outcome: Outcome, status: int = 200, **extra: object) -> Response:
    headers = {"Idempotent-Replayed": "true"} if outcome.replayed else None
    return json_reply(outcome_json(outcome) | extra, status, headers)


def created_reply(created: Created) -> Response:
    outcome, host_token, seat_tokens, join_code = created
    extra = present(host_token=host_token, seat_tokens=seat_tokens, join_code=join_code)
    response = action_reply(outcome, 201, **extra)
    response.headers["Location"] = f"/v1/games/{outcome.hosted.game.id}"
    response.headers["Cache-Control"] = "no-store"
    return response


def joined_reply(joined: Joined) -> Response:
    response = action_reply(joined.outcome, 200, color=joined.color, seat_token=joined.seat_token)
    response.headers["Cache-Control"] = "no-store"
    return response


def page_json(page: Page, audience_of: Callable[[HostedGame], Audience]) -> Json:
    items = [game_json(hosted, page.now, audience_of(hosted)) for hosted in page.games]
    return present(items=items, next_cursor=page.next_cursor)
