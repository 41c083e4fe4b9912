"""Every setting, read from `LUDO_*` variables."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

T = TypeVar("T")

DAY = 24 * 60 * 60
REDIS_SCHEMES = ("redis", "rediss", "unix")


class SettingError(ValueError):
    """A setting that cannot be used. The message is one line, for the operator."""


def _number(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], Any]:
    def parse(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise ValueError(f"must be {noun} from {low} to {high}, not {text!r}")

    return parse


def _redis_url(text: str) -> str:
    # The message never repeats the URL, which may hold a password.
    try:
        if urlsplit(text).scheme in REDIS_SCHEMES:
            return text
    except ValueError:
        pass
    raise ValueError(
        f"must be a URL that starts with {', '.join(f'{s}://' for s in REDIS_SCHEMES)}"
    )


def _directory(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on a bad user)


def _setting(default: T, parse: Callable[[str], T], *, secret: bool = False) -> T:
    return field(default=default, metadata={"parse": parse}, repr=not secret)


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", str)
    port: int = _setting(8000, _number(int, 0, 65535))
    workers: int | None = _setting(None, _number(int, 1, 256))
    data_dir: Path | None = _setting(None, _directory)
    redis_url: str | None = _setting(None, _redis_url, secret=True)
    redis_timeout_seconds: float = _setting(2.0, _number(float, 0.05, 60))
    game_ttl_seconds: int = _setting(30 * DAY, _number(int, 1, 3650 * DAY))
    short_game_ttl_seconds: int = _setting(DAY, _number(int, 1, 3650 * DAY))
    max_streams: int = _setting(15_000, _number(int, 0, 1_000_000))
    stream_linger_seconds: int = _setting(600, _number(int, 0, DAY))

    @classmethod
    def load(cls, environ: Mapping[str, str] = os.environ, **flags: str | None) -> Self:
        """Flags win over variables. An empty value counts as unset."""
        values = {}
        for setting in fields(cls):
            if text := flags.get(setting.name):
                source = "--" + setting.name.replace("_", "-")
            else:
                source = "LUDO_" + setting.name.upper()
                text = environ.get(source, "")
            if text := text.strip():
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except ValueError as error:
                    raise SettingError(f"{source} {error}") from None
        return cls(**values)
