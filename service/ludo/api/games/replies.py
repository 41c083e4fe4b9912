"""What the routes that concern one game have in common."""

from collections.abc import Callable

from flask import Response

from ludo.api.games import examples
from ludo.api.kit.operations import header, path_parameter
from ludo.api.kit.replies import REPLAYED, json_reply, private_reply
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code
from ludo.pacing import paced
from ludo.usecases.hosting import Created
from ludo.usecases.ledger import Outcome
from ludo.usecases.listing import Page
from ludo.usecases.tables.joining import Joined
from ludo.views.game import Audience, game_json
from ludo.views.json import Json, present
from ludo.views.results import action_json

GAME_ID = [path_parameter("game_id", examples.ID)]
LOCATION = {"Location": header("The new game's path.")}
ACTION_PROBLEMS = (Code.NOT_FOUND, Code.FORBIDDEN, Code.VERSION_CONFLICT, Code.GAME_NOT_ACTIVE)


def outcome_json(outcome: Outcome) -> Json:
    return action_json(outcome.hosted, outcome.now, outcome.events, outcome.after, outcome.audience)


def action_reply(outcome: Outcome) -> Response:
    return json_reply(outcome_json(outcome), 200, REPLAYED if outcome.replayed else None)


def created_reply(created: Created) -> Response:
    outcome, host_token, seat_tokens, join_code = created
    tokens = present(host_token=host_token, seat_tokens=seat_tokens, join_code=join_code)
    response = private_reply(outcome_json(outcome) | tokens, 201, outcome.replayed)
    response.headers["Location"] = f"/v1/games/{outcome.hosted.game.id}"
    return response


def joined_reply(joined: Joined) -> Response:
    outcome, color, seat_token = joined
    content = outcome_json(outcome) | {"color": color, "seat_token": seat_token}
    return private_reply(content, 200, outcome.replayed)


def page_reply(page: Page, audience_of: Callable[[HostedGame], Audience]) -> Response:
    items = [game_json(hosted, page.now, audience_of(hosted)) for hosted in paced(page.games)]
    return private_reply(present(items=items, next_cursor=page.next_cursor))
