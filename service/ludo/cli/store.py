"""The store, for a command that works on it while a service may be running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.settings import Settings

if TYPE_CHECKING:
    from ludo.store.services import Services


class NoStore(CommandError):
    def __init__(self, place: str) -> None:
        super().__init__(
            f"There is no store in {place}. Check --data-dir or --redis-url, or make one with "
            "`ludo serve`, `ludo apps create` or `ludo restore`."
        )


@contextmanager
def open_store(
    flags: dict[str, str | None],
    may_be_old: bool = False,
    may_create: bool = False,
    only_reads: bool = False,
) -> Iterator["Services"]:
    """It says on standard error which store that is."""
    from ludo.cli import embedded
    from ludo.cli.embedded.directory import DataDirectory
    from ludo.cli.platforms import refuse_unintended_store
    from ludo.errors import Refusal
    from ludo.migrations.status import holds_store, is_migrated
    from ludo.settings import SettingError
    from ludo.store.errors import OlderFormat, OutcomeUnknown, Unavailable
    from ludo.store.services import Services

    settings = options.load_settings(flags)
    refuse_unintended_store(settings)
    given, path, place = settings.redis_url, options.data_path(settings), place_of(settings)
    if not (given or may_create or DataDirectory(path).holds_store()):
        raise NoStore(place)
    with nullcontext(given) if given else embedded.visit(path, only_reads) as url:
        try:
            with closing(Services(replace(settings, redis_url=url))) as services:
                if (is_new := not holds_store(services.database)) and not may_create:
                    raise NoStore(place)
                announce(place, is_new)
                if not (may_be_old or is_migrated(services.database)):
                    raise OlderFormat
                yield services
        except OutcomeUnknown as error:
            raise CommandError(
                f"{error} The change may have been made. Once Redis is well, run this again; "
                "`ludo apps rotate` gives a new key in place of one that was never shown."
            ) from None
        except (Refusal, SettingError, Unavailable) as error:
            raise CommandError(str(error)) from None


def place_of(settings: Settings) -> str:
    """The data directory, or the URL without its credentials."""
    if not settings.redis_url:
        return str(options.data_path(settings).absolute())
    scheme, _, rest = settings.redis_url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"


def announce(place: str, is_new: bool) -> None:
    said = f"Making a NEW store in {place}, which had none."
    click.echo(said if is_new else f"Using the store in {place}.", err=True)
