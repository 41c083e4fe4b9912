"""The reference at /docs: Swagger UI, from assets that are installed, so it works offline."""

from importlib.resources import files

from flask import Blueprint, Response

blueprint = Blueprint("docs", __name__, static_folder="static", static_url_path="/docs/static")
blueprint.register_blueprint(
    Blueprint(
        "swagger_ui",
        __name__,
        static_folder=str(files("flask_swagger_ui") / "dist"),
        static_url_path="/docs/assets",
    )
)


@blueprint.get("/docs")
def page() -> Response:
    return blueprint.send_static_file("index.html")
