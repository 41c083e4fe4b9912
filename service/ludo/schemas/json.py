from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec

Json = dict[str, Any]


def present(**fields: object) -> Json:
    """The fields that apply."""
    return {name: value for name, value in fields.items() if value is not None}


def fragment(value: object) -> msgspec.Raw:
    """Encoded already, for what is cached and goes into many replies."""
    return msgspec.Raw(msgspec.json.encode(value))


@lru_cache(maxsize=256)  # the events of an action share one time
def timestamp(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(milliseconds / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
