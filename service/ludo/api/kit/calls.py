"""From an HTTP request to the `Call` that use cases take."""

import re
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from ludo.api.kit.body import fingerprint
from ludo.api.kit.client_address import client_address
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.store.errors import Unavailable
from ludo.usecases.accounts.lookup import account_of
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call

KEY_POINTER = "#/Idempotency-Key"
KEY = re.compile(r"[\x20-\x7e]{1,255}")
UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def current_call() -> Call:
    environ = request.environ
    backend, address = _backend_and_address(environ)
    credential = bearer_credential(environ)
    account = account_of(backend, credential)
    if environ["REQUEST_METHOD"] != "POST" or not (key := _idempotency_key(environ, credential)):
        return Call(backend, address, credential, account)
    return Call(backend, address, credential, account, key, request.path, fingerprint(environ))


def public_call() -> Call:
    """For what is the same for everyone, whatever credential they send."""
    return Call(*_backend_and_address(request.environ))


def paying_call() -> Call:
    """Only to know whose allowance pays: a credential that is not known is not refused."""
    backend, address = _backend_and_address(request.environ)
    if not backend.settings.rate_limits:
        return Call(backend, address)
    try:
        account = account_of(backend, bearer_credential(request.environ))
        return Call(backend, address, account=account)
    except (Refusal, Unavailable):
        return Call(backend, address)


def _backend_and_address(environ: WSGIEnvironment) -> tuple[Backend, str]:
    backend = current_app.extensions["ludo"]
    return backend, client_address(environ, backend.settings.trusted_proxies)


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
