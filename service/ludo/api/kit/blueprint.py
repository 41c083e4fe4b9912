"""Decorators for routes. Each both does its job and documents it, so the two cannot drift."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, request
from marshmallow import Schema

from ludo.api.kit import calls, operations
from ludo.api.kit.body import MAX_BODY, body_reader
from ludo.api.kit.replies import json_reply
from ludo.api.kit.schema import load
from ludo.game.refusals import Code, Refusal
from ludo.usecases import limits
from ludo.views.json import Json

View = Callable[..., Any]
Decorator = Callable[[View], View]

APP_KEY = "An app key."


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    delete: Callable[..., Decorator]

    def __init__(self, name: str, description: str, url_prefix: str | None = None) -> None:
        super().__init__(name, __name__, description=description, url_prefix=url_prefix)
        self._prepare_doc_cbks.append(operations.complete)

    def auth(self, who: str, *, required: bool = True) -> Decorator:
        """Demands a credential. What it may do is known only once the game is loaded."""

        def decorate(view: View) -> View:
            @wraps(view)
            def guarded(**arguments: Any) -> Any:
                if required and calls.bearer_credential(request.environ) is None:
                    detail = f"Send `Authorization: Bearer <token>`. {who}"
                    raise Refusal(Code.UNAUTHORIZED, detail)
                return view(**arguments)

            return _noting(guarded, auth=operations.Auth(who, required))

        return decorate

    def arguments(
        self,
        schema: type[Schema],
        *,
        location: str = "json",
        max_bytes: int = MAX_BODY,
        **doc: Any,
    ) -> Decorator:
        """Passes the checked request to the view as `body` or `query`."""
        reader = schema()
        read_body = body_reader(reader, max_bytes)
        required = any(field.required for field in reader.fields.values())
        document = super().arguments(reader, location=location, required=required, **doc)

        def decorate(view: View) -> View:
            @wraps(view)
            def parsed(**arguments: Any) -> Any:
                if location == "query":
                    given = {
                        name: text
                        for name, texts in request.args.lists()
                        if (text := ",".join(texts))
                    }
                    return view(query=load(reader, given), **arguments)
                return view(body=read_body(), **arguments)

            return _noting(parsed, **document(view)._apidoc)

        return decorate

    def response(self, status: int, schema: Any = None, **doc: Any) -> Decorator:
        """Encodes what the view returns. The tests, not a dump, hold that to the schema."""
        document = super().response(status, schema, **doc)

        def decorate(view: View) -> View:
            @wraps(view)
            def encoded(**arguments: Any) -> Response:
                reply = view(**arguments)
                return reply if isinstance(reply, Response) else json_reply(reply, status)

            return _noting(encoded, **{**document(view)._apidoc, "name": view.__name__})

        return decorate

    def costly(self, cost: Callable[[], int] = lambda: 1) -> Decorator:
        """Charges the caller's allowance before any work is done."""

        def decorate(view: View) -> View:
            @wraps(view)
            def charged(**arguments: Any) -> Any:
                limits.charge(calls.paying_call(), limits.Limit.COSTLY, cost())
                return view(**arguments)

            return _noting(charged, costly=True)

        return decorate

    def also(self, status: int, **doc: Any) -> Decorator:
        """Documents another reply that is no problem."""
        document = self.alt_response(status, **doc)
        return lambda view: _noting(view, **document(view)._apidoc)

    def headers(self, *parameters: Json) -> Decorator:
        """Documents request headers."""
        return lambda view: _noting(view, headers=parameters)

    def problems(self, *codes: Code) -> Decorator:
        """Documents the problems that do not follow from the other decorators."""
        return lambda view: _noting(view, problems=codes)


def _noting(view: View, /, **notes: Any) -> View:
    """Adds to the notes from which flask-smorest builds an operation."""
    view.__dict__["_apidoc"] = {**view.__dict__.get("_apidoc", {}), **notes}
    return view
