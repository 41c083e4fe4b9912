"""What the routes that concern one game have in common."""

from flask import Response

from ludo.errors import Code
from ludo.games import examples
from ludo.games.access import audience_of
from ludo.games.audience import WATCHER, Audience
from ludo.games.hosting import Created
from ludo.games.listing import Page
from ludo.games.model import HostedGame
from ludo.games.profiles import public_profiles
from ludo.games.storage import endings
from ludo.games.tables.sitting import Joined
from ludo.games.transaction import GameResult
from ludo.games.views import Profiles, action_json, game_json
from ludo.http.context import current_context, current_services, path_prefix
from ludo.http.operations import header, path_parameter
from ludo.http.replies import REPLAYED, json_reply, private_reply
from ludo.pacing import paced
from ludo.schemas.json import Json, present, timestamp

GAME_ID = [path_parameter("game_id", examples.ID)]
LOCATION = {"Location": header("The new game's path.")}
LOG_PROBLEMS = (Code.NOT_FOUND, Code.GAME_DAMAGED)  # for whatever reads or extends a game's log
ACTION_PROBLEMS = (*LOG_PROBLEMS, Code.FORBIDDEN, Code.VERSION_CONFLICT, Code.GAME_NOT_ACTIVE)


def action_reply(result: GameResult, **more: object) -> Response:
    content = _result_json(result, audience_of(current_context(), result.value)) | more
    return json_reply(content, 200, REPLAYED if result.replayed else None)


def created_reply(created: Created) -> Response:
    result, host_token, seat_tokens, join_code = created
    audience = audience_of(current_context(), result.value)._replace(is_host=True)
    tokens = present(host_token=host_token, seat_tokens=seat_tokens, join_code=join_code)
    response = private_reply(_result_json(result, audience) | tokens, 201, result.replayed)
    response.headers["Location"] = f"{path_prefix()}/v1/games/{result.value.game.id}"
    return response


def joined_reply(joined: Joined) -> Response:
    result, color, seat_token, audience = joined
    content = _result_json(result, audience) | {"color": color, "seat_token": seat_token}
    receipt = result.receipt
    content |= present(party_code=receipt.party_code, renewed=receipt.is_renewal or None)
    return private_reply(content, 200, result.replayed)


def page_reply(page: Page, audience: Audience | None = None) -> Response:
    """With no `audience`, each game is shown as the caller may see it."""
    context = current_context()
    items = [
        game_json(hosted, page.now, audience or audience_of(context, hosted), profiles_in(hosted))
        for hosted in paced(endings.fit_to_show(context.services, page.games))
    ]
    for item, hosted in zip(items, page.games, strict=True) if page.shows_idleness else ():
        item["last_event_at"] = timestamp(hosted.last_event_at)
    return private_reply(present(items=items, next_cursor=page.next_cursor))


def profiles_in(hosted: HostedGame) -> Profiles | None:
    return public_profiles(current_services(), hosted) if hosted.game.options.app_id else None


def fit_to_show(hosted: HostedGame) -> HostedGame:
    if not hosted.game.is_over:
        return hosted
    return endings.fit_to_show(current_services(), [hosted])[0]


def shown_game(hosted: HostedGame, now: int, audience: Audience = WATCHER) -> Json:
    return game_json(fit_to_show(hosted), now, audience, profiles_in(hosted))


def _result_json(result: GameResult, audience: Audience) -> Json:
    hosted, now, receipt, events, _ = result
    return action_json(
        fit_to_show(hosted), now, events, receipt.after, audience, profiles_in(hosted)
    )
