"""Gathers every subject's routes. `python -m ludo.api` prints their spec."""

import sys
from importlib import import_module

from flask import Flask
from werkzeug.routing import PathConverter

from ludo.feed.schemas import WebhookMessageSchema
from ludo.http import docs, problems
from ludo.http.blueprint import Blueprint
from ludo.http.spec import Api
from ludo.players.credentials import authenticate
from ludo.settings import Settings
from ludo.store.services import Services
from ludo.test_service import routes as test_routes

# In the order of the reference at /docs. Matchmaking adds its route to those of games.tables.
ROUTES = (
    *("games", "games.play", "matchmaking", "games.live", "games.emotes", "games.controls"),
    *("games.transfer", "games.pictures", "games.reviews", "players", "matchmaking.blocks"),
    *("results", "apps", "admin", "matchmaking.queues", "games.seats", "feed", "webhooks"),
    *("analysis", "rules", "server"),
)


class PastedText(PathConverter):
    """The rest of a path, with any slashes and line breaks."""

    regex = r"[\s\S]+"
    part_isolating = False


def build(services: Services) -> Flask:
    app = Flask("ludo", static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash is answered by a redirect in HTML
    app.url_map.redirect_defaults = False  # no route has any, and every request would look
    app.url_map.converters["pasted"] = PastedText
    app.extensions["ludo"], app.extensions["ludo.authenticate"] = services, authenticate
    app.register_error_handler(Exception, problems.respond)
    api = Api(app)
    for package in ROUTES:
        api.register_blueprint(import_module(f"ludo.{package}.routes").blueprint)
    _describe_only(api, test_routes.blueprint)
    api.spec.components.schema("WebhookMessage", schema=WebhookMessageSchema())  # no route has it
    app.register_blueprint(docs.blueprint)
    return app


def _describe_only(api: Api, blueprint: Blueprint) -> None:
    """Clients are generated from the spec, so it also has the routes that are not served here."""
    (unserved := Flask("unserved")).register_blueprint(blueprint)
    blueprint.register_views_in_doc(api, unserved, api.spec, name=blueprint.name, parameters=None)
    api.spec.tag({"name": blueprint.name, "description": blueprint.description})


if __name__ == "__main__":
    services = Services(Settings(redis_url="redis://localhost"))  # which nothing connects to
    sys.stdout.buffer.write(build(services).extensions["ludo.api"].document)
