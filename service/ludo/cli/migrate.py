"""`ludo migrate`, which `ludo serve` runs too."""

import pickle
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.cli.store import open_store
from ludo.settings import Settings

if TYPE_CHECKING:
    from ludo.store.services import Services

NOTICE_SECONDS, REPORT_SECONDS = 5, 2.0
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
    from ludo.migrations.status import is_migrated

    with open_store(flags, may_be_old=True) as services:
        if is_migrated(services.database):
            _say("The stored data is up to date.")
        else:
            _migrate(services, is_own=False)


def migrate_apart(settings: Settings, is_own: bool) -> None:
    """As a program of its own, since the master must not import Redis's client."""
    # Not by -m, which warns that the package has imported this module already.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _main; _main()"]
    if subprocess.run(command, input=pickle.dumps((settings, is_own))).returncode:
        raise CommandError("the stored data could not be migrated. Starting again resumes that.")


def _migrate(services: "Services", is_own: bool) -> None:
    """A Redis that this service has started itself can have no old service beside it."""
    from ludo.migrations.running import migrate

    _say("Redis holds the data of an older release, which will now be migrated.")
    if not is_own:
        _say(BACK_UP)
        time.sleep(NOTICE_SECONDS)
    began = said_at = time.monotonic()
    counts: Counter[str] = Counter()
    for what, count in migrate(services, may_have_old_service=not is_own):
        counts[what] += count
        if counts[what] and time.monotonic() > said_at + REPORT_SECONDS:
            _say(f"Migrating {what}: {counts[what]:,} so far")
            said_at = time.monotonic()
    done = ", ".join(
        f"{what}: {counts[what]:,}" for what in ("apps", "players", "games", "feed items")
    )
    _say(f"Migrated in {time.monotonic() - began:.0f} s. This run converted {done}.")


def _say(text: str) -> None:
    click.echo(text, err=True)


def _main() -> None:
    from ludo.migrations.status import is_migrated
    from ludo.store.errors import NewerFormat, Unavailable
    from ludo.store.services import Services

    settings, is_own = pickle.load(sys.stdin.buffer)
    with closing(Services(settings)) as services:
        is_old = False
        try:
            if is_old := not is_migrated(services.database):
                _migrate(services, is_own)
        except Unavailable as error:
            # Otherwise a part of Redis is down, and each worker looks again once it is back.
            if is_old or isinstance(error, NewerFormat):
                sys.exit(f"Error: {error}")
