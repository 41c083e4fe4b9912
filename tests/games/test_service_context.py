"""Timers and other use cases call use cases with no HTTP request behind them."""

from ludo.context import Context
from ludo.engine.color import Color
from ludo.game.creation import GameRequest
from ludo.game.seats import SeatRequest
from ludo.games import hosting
from ludo.games.access import SeatChoice
from ludo.games.model import NOBODY
from ludo.games.play import usecases as play
from tests.support.client import new_app, ok, types


def test_the_service_creates_and_plays_whatever_holds_callers_back(make_api, redis_server):
    api = make_api(require_app=True, rate_limits=True, creates_per_minute=1, app_limit_factor=1)
    services = api.http._transport.app.extensions["ludo"]
    app_id, key = new_app(redis_server.url)
    request = GameRequest(seats=[SeatRequest()] * 2)
    for owner in (None, None, app_id, app_id):
        game = hosting.create(
            Context.of_service(services, owner), request, [NOBODY] * 2
        ).result.value.game
        play.resign(Context.of_service(services), game.id, SeatChoice(Color.RED))
        assert ok(api.get(f"/v1/games/{game.id}"))["winners"] == ["yellow"]
    assert types(ok(api.get("/v1/events", key))["items"]).count("game_finished") == 2
