"""`ludo restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludo.cli import options
from ludo.cli.doctor import check_redis
from ludo.cli.errors import CommandError
from ludo.cli.progress import Progress
from ludo.cli.signals import unwind_on_sigterm
from ludo.cli.store import open_store

if TYPE_CHECKING:
    from ludo.backup.file import Contents


@click.command()
@click.argument("file", type=Path)
@options.redis_url
@options.data_dir
def restore(file: Path, **flags: str | None) -> None:
    """Fill an empty store from FILE, which `ludo backup` wrote. Stop the service first.

    The whole file is checked before anything changes. If it is interrupted, run it again.
    """
    from ludo.backup.file import BadFile, Contents
    from ludo.schemas.json import timestamp
    from ludo.store import codec

    options.refuse_two_stores(flags)
    unwind_on_sigterm()
    try:
        if file.exists() and not file.is_file():
            raise BadFile("is not a regular file")  # it is read twice, so a pipe will not do
        with file.open("rb") as source:
            stored_format = _check(contents := Contents(source))
            seconds = _fill(contents, flags)
    except BadFile as error:
        raise CommandError(f"{file} {error}.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    taken_at = timestamp(contents.trailer.taken_at)
    click.echo(f"Restored the store as of {taken_at} in {seconds:.0f} s.", err=True)
    if stored_format != codec.FORMAT:
        click.echo("It is an older release's data, which `ludo serve` will migrate.", err=True)


def _check(contents: "Contents") -> int | None:
    """Returns the format of its data, if that says."""
    from ludo.backup.file import BadFile
    from ludo.backup.parts import format_after
    from ludo.store import codec

    progress, stored_format = Progress("Checking"), None
    for parts in contents:
        stored_format = format_after(parts, stored_format)
        progress.add("keys", sum(part.is_first for part in parts))
    if stored_format and stored_format > codec.FORMAT:
        raise BadFile(
            f"holds format {stored_format}, from release {contents.header.release}; this release "
            f"reads {codec.FORMAT}"
        )
    return stored_format


def _fill(contents: "Contents", flags: dict[str, str | None]) -> float:
    from ludo.backup import restoring
    from ludo.store.errors import Unavailable
    from ludo.store.redis.session import Denied

    settings = options.load_settings(flags)
    if settings.redis_url and (errors := check_redis(settings).errors):
        raise CommandError(errors[0])  # one that evicts would drop keys and say nothing
    with open_store(flags, may_be_old=True, may_create=True) as services:
        progress = Progress("Restoring")
        try:
            for parts in restoring.restore(services.database, contents):
                progress.add("keys", sum(part.is_first for part in parts))
        except restoring.Occupied as error:
            raise CommandError(f"Nothing was restored. {error}") from None
        except Unavailable as error:
            advice = ". Beyond the service's ACL, it needs +xtrim." * isinstance(error, Denied)
            raise CommandError(
                f"The restore did not finish, so run it again once this is mended: {error}{advice}"
            ) from None
        return progress.seconds
