"""From an HTTP request to the `Call` that use cases take."""

import re

from flask import current_app, request

from ludo.api.kit.body import fingerprint
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.usecases.call import Call

KEY_POINTER = "#/Idempotency-Key"
KEY = re.compile(r"[\x20-\x7e]{1,255}")
UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def current_call() -> Call:
    backend, credential = current_app.extensions["ludo"], bearer_credential()
    if request.method != "POST" or (key := _idempotency_key(credential)) is None:
        return Call(backend, credential)
    return Call(backend, credential, key, request.path, fingerprint())


def public_call() -> Call:
    """For what is the same for everyone, whatever credential they send."""
    return Call(current_app.extensions["ludo"])


def bearer_credential() -> str | None:
    header: str = request.environ.get("HTTP_AUTHORIZATION", "")
    match header.split():
        case []:
            return None
        case [scheme, credential] if scheme.lower() == "bearer":
            return credential
    raise Refusal(Code.UNAUTHORIZED, "Send the credential as `Authorization: Bearer <token>`.")


def _idempotency_key(credential: str | None) -> str | None:
    key: str | None = request.environ.get("HTTP_IDEMPOTENCY_KEY")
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
