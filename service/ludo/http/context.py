"""From an HTTP request to the `Context` that use cases take."""

import re
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.http.client_address import client_address, forwarded_prefix
from ludo.http.parser import fingerprint
from ludo.store.errors import Unavailable
from ludo.store.services import Services

_KEPT = "ludo.context"
# Any other write checks its credential in Redis, so that a ban or a sign-out stops it at once.
FREQUENT_WRITES = ("play.roll", "play.move")
KEY_POINTER = "#/Idempotency-Key"
KEY = re.compile(r"[\x20-\x7e]{1,255}")
UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def current_context() -> Context:
    environ = request.environ
    if _KEPT not in environ:
        environ[_KEPT] = _context_of(environ, with_body=True)
    context: Context = environ[_KEPT]
    return context


def context_before_body() -> Context:
    """Enough to find a receipt, but not to tell whether the body is the same."""
    return _context_of(request.environ, with_body=False)


def _context_of(environ: WSGIEnvironment, with_body: bool) -> Context:
    services = current_services()
    address = client_address(environ, services.settings.trusted_proxies)
    credential = bearer_credential(environ)
    method = environ["REQUEST_METHOD"]
    trusts_cache = method in ("GET", "HEAD") or request.endpoint in FREQUENT_WRITES
    app_id, player, revocations = _authenticate(services, credential, trusts_cache)
    key = _idempotency_key(environ, credential) if method in ("POST", "PATCH") else None
    path, body = (request.path, fingerprint(environ) if with_body else b"") if key else ("", b"")
    return Context(
        services,
        credential,
        key,
        path,
        body,
        address,
        app_id,
        player,
        revocations,
        trusts_cache=trusts_cache,
    )


def _authenticate(services: Services, credential: str | None, trusts_cache: bool) -> Any:
    """The app supplies the function, since players/ is built on this package."""
    return current_app.extensions["ludo.authenticate"](services, credential, trusts_cache)


def current_services() -> Services:
    services: Services = current_app.extensions["ludo"]
    return services


def path_prefix() -> str:
    """What a client must put before the service's own paths."""
    return forwarded_prefix(request.environ, current_services().settings.trusted_proxies)


def paying_context() -> Context:
    """Only to know whose allowance pays: a credential that is not known is not refused."""
    services = current_services()
    address = client_address(request.environ, services.settings.trusted_proxies)
    if services.settings.rate_limits:
        with suppress(Refusal, Unavailable):
            app_id, player, _ = _authenticate(services, bearer_credential(request.environ), True)
            return Context(services, address=address, app_id=app_id, player=player)
    return Context(services, address=address)


def bearer_credential(environ: WSGIEnvironment) -> str | None:
    header: str = environ.get("HTTP_AUTHORIZATION", "")
    match header.split():
        case []:
            return None
        case [scheme, credential] if scheme.lower() == "bearer":
            return credential
    raise Refusal(Code.UNAUTHORIZED, "Send the credential as `Authorization: Bearer <token>`.")


def _idempotency_key(environ: WSGIEnvironment, credential: str | None) -> str | None:
    key: str | None = environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
    if not KEY.fullmatch(key):
        raise Invalid(KEY_POINTER, "This header must be 1 to 255 printable ASCII characters.")
    if credential is not None:
        return key
    plain = key.lower().replace("-", "")
    # The nil and max UUIDs are what everyone's forgotten default would be.
    if not UUID.fullmatch(key) or len(set(plain)) == 1:
        detail = "With no credential this header must be a random UUID, as it unlocks the tokens."
        raise Invalid(KEY_POINTER, detail)
    return plain
