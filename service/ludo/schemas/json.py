from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

import msgspec

Json = dict[str, Any]

EPOCH = datetime.fromtimestamp(0, UTC)


def present(**fields: object) -> Json:
    """The fields that apply."""
    return {name: value for name, value in fields.items() if value is not None}


def fragment(value: object) -> msgspec.Raw:
    """Encoded already, for what is cached and goes into many replies."""
    return msgspec.Raw(msgspec.json.encode(value))


@lru_cache(maxsize=256)  # the events of an action share one time
def timestamp(milliseconds: int) -> str:
    moment = EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
