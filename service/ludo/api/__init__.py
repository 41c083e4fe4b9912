"""The HTTP layer: a folder for each resource, and `http` for what they all share."""

from flask import Flask

from ludo.api.analysis.routes import blueprint as analysis
from ludo.api.controls.routes import blueprint as controls
from ludo.api.feed.routes import blueprint as feed
from ludo.api.games.routes import blueprint as games
from ludo.api.http import problems
from ludo.api.http.spec import Api
from ludo.api.live.routes import blueprint as live
from ludo.api.pictures.routes import blueprint as pictures
from ludo.api.play.routes import blueprint as play
from ludo.api.players.routes import blueprint as players
from ludo.api.records.routes import blueprint as records
from ludo.api.rules.routes import blueprint as rules
from ludo.api.seats.routes import blueprint as seats
from ludo.api.service import docs
from ludo.api.service.routes import blueprint as service
from ludo.api.tables.routes import blueprint as tables
from ludo.api.webhooks.routes import blueprint as webhooks
from ludo.usecases.services import Services

RESOURCES = (
    games,
    play,
    tables,
    live,
    controls,
    records,
    pictures,
    players,
    seats,
    feed,
    webhooks,
    analysis,
    rules,
    service,
)


def build(services: Services) -> Flask:
    app = Flask("ludo", static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash is answered by a redirect in HTML
    app.url_map.redirect_defaults = False  # no route has any, and every request would look
    app.extensions["ludo"] = services
    app.register_error_handler(Exception, problems.respond)
    api = Api(app)
    for resource in RESOURCES:
        api.register_blueprint(resource)
    app.register_blueprint(docs.blueprint)
    return app
