"""The flags that subcommands share, and the settings that come of them."""

import os
from collections.abc import Mapping
from pathlib import Path

import click
from platformdirs import user_data_path

from ludo.cli.errors import CommandError
from ludo.server.capacity import default_workers
from ludo.settings import SettingError, Settings, parse_workers

redis_url = click.option(
    "--redis-url", metavar="URL", help="The Redis that holds the games. Default: an embedded one."
)
data_dir = click.option(
    "--data-dir", metavar="DIR", help="The embedded Redis's files. Default: your data directory."
)


def load_settings(
    flags: dict[str, str | None], environ: Mapping[str, str] = os.environ
) -> Settings:
    try:
        return Settings.load(environ, **flags)
    except SettingError as error:
        raise CommandError(str(error)) from None


def refuse_two_stores(flags: dict[str, str | None]) -> None:
    """For a command that destroys or replaces data, and so must not pick between them."""
    if flags["data_dir"] and load_settings(flags).redis_url:
        raise CommandError(
            "--data-dir names one store, and --redis-url or LUDO_REDIS_URL another. Give just one."
        )


def workers(settings: Settings) -> int:
    """How many are wanted. A small Redis can lower the number, unless the operator chose it."""
    if settings.workers:
        return settings.workers
    offered = os.environ.get("WEB_CONCURRENCY", "").strip()
    try:
        return int(parse_workers(offered)) if offered else default_workers()
    except ValueError as error:
        raise CommandError(f"WEB_CONCURRENCY {error}") from None


def data_path(settings: Settings) -> Path:
    return settings.data_dir or user_data_path("ludo")
