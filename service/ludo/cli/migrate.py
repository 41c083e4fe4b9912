"""`ludo migrate`, which `ludo serve` runs too."""

import time
from typing import TYPE_CHECKING

import click

from ludo.cli import options
from ludo.cli.doctor import check_redis
from ludo.cli.errors import CommandError
from ludo.cli.progress import Progress
from ludo.cli.store import NoStore, open_store, place_of

if TYPE_CHECKING:
    from ludo.store.services import Services

NOTICE_SECONDS = 5
BACK_UP = (
    "Back it up first: the older release cannot read it afterwards. If you have not, press Ctrl-C "
    f"within {NOTICE_SECONDS} seconds."
)


@click.command()
@options.redis_url
@options.data_dir
def migrate(**flags: str | None) -> None:
    """Convert what an older release stored. Back up first.

    `ludo serve` does this by itself. It is safe to interrupt, to repeat, and to run twice at once.
    """
    try:
        _migrate(flags)
    except NoStore:
        if not (settings := options.load_settings(flags)).redis_url:
            raise
        # A platform's release command also runs before the service's first start.
        _say(f"There is no store in {place_of(settings)} yet, so there is nothing to migrate.")


def _migrate(flags: dict[str, str | None]) -> None:
    from ludo.migrations.running import migrate_again
    from ludo.migrations.status import is_migrated

    with open_store(flags, may_be_old=True) as services:
        if is_migrated(services.database):
            progress = Progress("Checking")
            if count := migrate_again(services, lambda: progress.add("batches of keys")):
                _say(f"Items left by an earlier migration, and now converted: {count:,}.")
            _say("The stored data is up to date.")
        elif options.load_settings(flags).redis_url and (
            errors := check_redis(services.settings).errors
        ):
            raise CommandError(errors[0])  # since `ludo serve` would then refuse it
        else:
            run_migration(services, is_own=False)


def run_migration(services: "Services", is_own: bool) -> None:
    """A Redis that this service has started itself can have no old service beside it."""
    from ludo.migrations.running import migrate

    _say("Redis holds the data of an older release, which will now be migrated.")
    if not is_own:
        _say(BACK_UP)
        time.sleep(NOTICE_SECONDS)
    progress = Progress("Migrating")
    for what, count in migrate(services, may_have_old_service=not is_own):
        progress.add(what, count)
    done = ", ".join(
        f"{what}: {progress.counts[what]:,}" for what in ("apps", "players", "games", "feed items")
    )
    _say(f"Migrated in {progress.seconds:.0f} s. This run converted {done}.")


def _say(text: str) -> None:
    click.echo(text, err=True)
