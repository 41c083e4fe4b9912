"""The reference at /docs: Swagger UI, from assets that are installed, so it works offline."""

from importlib.resources import files

from flask import Blueprint, Response

blueprint = Blueprint(
    "docs",
    __name__,
    static_folder=str(files("flask_swagger_ui") / "dist"),
    static_url_path="/docs/assets",
)

# Addresses are relative, so that the page also works under a reverse proxy's prefix.
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ludo API</title>
<link rel="icon" href="docs/assets/favicon-32x32.png">
<link rel="stylesheet" href="docs/assets/swagger-ui.css">
<div id="reference"></div>
<script src="docs/assets/swagger-ui-bundle.js"></script>
<script>
  SwaggerUIBundle({url: "openapi.json", dom_id: "#reference", validatorUrl: null});
</script>
</html>
"""


@blueprint.get("/docs")
def page() -> Response:
    return Response(PAGE, content_type="text/html; charset=utf-8")
