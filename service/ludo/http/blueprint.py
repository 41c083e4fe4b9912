"""Decorators for routes. Each both does its job and documents it, so the two cannot drift."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, request
from marshmallow import Schema

from ludo.errors import Code, RateLimited, Refusal
from ludo.http import operations
from ludo.http.context import bearer_credential, context_before_body, paying_context
from ludo.http.parser import parser
from ludo.http.replies import json_reply
from ludo.schemas.json import Json
from ludo.store import limits
from ludo.store.idempotency import has_created
from ludo.store.limits import Limit

View = Callable[..., Any]
Decorator = Callable[[View], View]

APP_KEY = "An app key."
APP_OR_PLAYER = "An app key, or a token of one of its players."


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = parser

    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    put: Callable[..., Decorator]
    patch: Callable[..., Decorator]
    delete: Callable[..., Decorator]
    alt_response: Callable[..., Decorator]

    def __init__(self, name: str, description: str, url_prefix: str | None = None) -> None:
        super().__init__(name, __name__, description=description, url_prefix=url_prefix)
        self._prepare_doc_cbks.append(operations.complete)

    def auth(self, who: str, *, required: bool = True) -> Decorator:
        """Demands a credential. What it may do is known only once the game is loaded."""

        def decorate(view: View) -> View:
            @wraps(view)
            def guarded(**arguments: Any) -> Any:
                if required and bearer_credential(request.environ) is None:
                    detail = f"Send `Authorization: Bearer <token>`. {who}"
                    raise Refusal(Code.UNAUTHORIZED, detail)
                return view(**arguments)

            return _noting(guarded, auth=operations.Auth(who, required))

        return decorate

    def arguments(self, schema: type[Schema], *, location: str = "json", **doc: Any) -> Decorator:
        """Passes the checked request to the view as `body` or `query`."""
        reader = schema()
        decorator: Decorator = super().arguments(
            reader,
            location=location,
            arg_name="body" if location == "json" else location,
            required=any(field.required for field in reader.fields.values()),
            **doc,
        )
        return decorator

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

    def costly(self, cost: Callable[[], int] = lambda: 1, *, as_crowd: bool = False) -> Decorator:
        """Charges the caller's allowance before any work is done."""

        def decorate(view: View) -> View:
            @wraps(view)
            def charged(**arguments: Any) -> Any:
                payer = paying_context()
                try:
                    limits.charge(payer, Limit.COSTLY, cost(), as_crowd=as_crowd)
                except RateLimited:
                    if request.method != "POST" or not has_created(context_before_body()):
                        raise
                    limits.charge(payer, Limit.LONG_REPEATS, cost())
                return view(**arguments)

            return charged

        return decorate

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
