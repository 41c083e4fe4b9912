"""The HTTP layer: a folder for each resource, and `http` for what they all share."""

from importlib import import_module

from flask import Flask
from werkzeug.routing import PathConverter

from ludo.api import docs
from ludo.api.feed.schemas import WebhookMessageSchema
from ludo.api.http import problems
from ludo.api.http.spec import Api
from ludo.usecases.services import Services

# In the order of the reference at /docs.
RESOURCES = (
    *("games", "play", "tables", "live", "emotes", "controls", "records", "pictures", "players"),
    *("results", "app", "seats", "feed", "webhooks", "analysis", "rules", "service"),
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
    app.extensions["ludo"] = services
    app.register_error_handler(Exception, problems.respond)
    api = Api(app)
    for resource in RESOURCES:
        api.register_blueprint(import_module(f"{__name__}.{resource}.routes").blueprint)
    api.spec.components.schema("WebhookMessage", schema=WebhookMessageSchema())  # no route has it
    app.register_blueprint(docs.blueprint)
    return app
