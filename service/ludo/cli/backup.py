"""`ludo backup`."""

from contextlib import closing
from math import isnan
from pathlib import Path

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.cli.progress import Progress
from ludo.cli.signals import unwind_on_sigterm
from ludo.cli.store import open_store

PAUSE_SECONDS = 0.75
PERMISSIONS = (
    "+client|id +client|tracking +client|pause +client|unpause +subscribe &__redis__:invalidate "
    "+pexpiretime +hscan"
)


@click.command()
@click.argument("file", type=Path)
@click.option(
    "--max-pause",
    type=click.FloatRange(0.001, 60),
    metavar="SECONDS",
    help=f"The longest that writes may wait for the backup's last step. Default: {PAUSE_SECONDS}.",
)
@options.redis_url
@options.data_dir
def backup(file: Path, max_pause: float | None, **flags: str | None) -> None:
    """Copy the whole store, as it is at one moment, to FILE. The service can keep running.

    The file holds secrets, so only you may read it. It replaces an earlier backup once it is whole.
    """
    from ludo.backup.file import BadFile, Writer
    from ludo.backup.replacing import refuse_to_lose_data, replacing
    from ludo.backup.snapshot import Snapshot
    from ludo.migrations.status import stored_format
    from ludo.schemas.json import timestamp
    from ludo.store.errors import Unavailable, Unreadable

    if max_pause and isnan(max_pause):
        raise CommandError("--max-pause must be a number of seconds.")
    if str(file) == "-":
        raise CommandError("A backup cannot go to standard output. Name a file.")
    options.refuse_two_stores(flags)
    unwind_on_sigterm()
    with open_store(flags, may_be_old=True, only_reads=True) as services:
        database, progress = services.database, Progress("Backing up")
        stored_format(database)  # which refuses a newer release's store, or half of one
        timeout = services.settings.redis_timeout_seconds
        snapshot = Snapshot(database, max_pause or min(PAUSE_SECONDS, timeout / 2))
        try:
            with replacing(file) as output, closing(Writer(output)) as writer:
                for parts in snapshot.parts():
                    writer.add(parts)
                    progress.add("keys", sum(part.is_first for part in parts))
                stored_format(database)  # a restore may have begun meanwhile
                if not writer.has_data:
                    refuse_to_lose_data(file)
                writer.finish(taken_at := database.now())
        except BadFile as error:
            raise CommandError(f"{file} {error}.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except (Unavailable, Unreadable) as error:
            raise CommandError(f"No backup was made. {_with_advice(error)}") from None
    pauses = snapshot.pauses
    click.echo(
        f"Backed up the {'' if writer.has_data else 'EMPTY '}store as of {timestamp(taken_at)} "
        f"to {file} ({file.stat().st_size:,} bytes) in {progress.seconds:.0f} s."
        + (f" Writes waited for at most {max(pauses) * 1000:.0f} ms." if pauses else ""),
        err=True,
    )


def _with_advice(error: Exception) -> str:
    from ludo.backup.snapshot import TooBusy
    from ludo.store.redis.session import Denied

    match error:
        case Denied():
            return f"{error}. Beyond the service's ACL, a backup needs {PERMISSIONS}"
        case TooBusy():
            return f"{error} Back up at a quieter time, or raise --max-pause."
    return str(error)
