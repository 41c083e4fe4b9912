"""`ludo doctor`, whose checks `ludo serve` makes too."""

import sys
from contextlib import closing, suppress
from typing import NamedTuple

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.cli.store import place_of
from ludo.settings import Settings

WILL_MIGRATE = (
    "Redis holds an older release's data, which `ludo serve` will migrate. Back up first."
)


class Report(NamedTuple):
    primaries: list[str]
    warnings: list[str]
    errors: list[str]
    workers: int  # how many the service is to start


@click.command()
@options.redis_url
@options.data_dir
def doctor(**flags: str | None) -> None:
    """Check a Redis as the service will use it, and say what to change.

    It takes the service's LUDO_* variables, and changes nothing. The status is 1 if the service
    would refuse to start.
    """
    from ludo.cli.platforms import platform_warnings

    settings = options.load_settings(flags)
    report = check_redis(settings) if settings.redis_url else _check_embedded(settings)
    if report.primaries and not report.errors:
        _check_data(settings, report)
    for warning in (warnings := [*platform_warnings(settings), *report.warnings]):
        click.echo(f"Warning: {warning}")
    for error in report.errors:
        click.echo(f"Error: {error}")
    if report.errors:
        sys.exit(1)
    if settings.redis_url:
        verdict = "The service can work" if warnings else "All is well"
        click.echo(f"{verdict} with {', '.join(report.primaries)}.")
    else:
        click.echo(
            "No Redis is named, so the service will run its own. Give --redis-url to check one."
        )


def check_redis(settings: Settings) -> Report:
    from ludo.store.errors import Unavailable
    from ludo.store.redis.checkup import check
    from ludo.store.redis.findings import Needs

    workers = options.workers(settings)
    needs = Needs(
        replicas=settings.wait_for_replicas,
        workers=workers,
        may_have_fewer_workers=settings.workers is None,
        allows_data_loss=settings.allow_data_loss,
    )
    try:
        found = check(settings.redis_url or "", settings.redis_timeout_seconds, needs)
    except Unavailable as error:
        return Report([], [], [str(error)], workers)
    warnings: list[str] = []
    errors: list[str] = []
    for primary, findings in found.items():
        for text, is_fatal, most_workers in findings:
            (errors if is_fatal else warnings).append(
                f"{primary}: {text}" if len(found) > 1 else text
            )
            workers = min(workers, most_workers or workers)
    return Report(list(found), warnings, errors, workers)


def _check_data(settings: Settings, report: Report) -> None:
    from ludo.migrations import status
    from ludo.store.errors import NewerFormat, Unavailable
    from ludo.store.redis.database import Database

    database = Database(settings.redis_url or "", settings.redis_timeout_seconds)
    with closing(database), suppress(Unavailable):
        _say_where(settings, status.holds_store(database))
        try:
            if status.stored_format(database) is None and status.has_older_documents(database):
                report.warnings.append(WILL_MIGRATE)
        except (NewerFormat, status.PartlyRestored) as error:
            report.errors.append(str(error))


def _check_embedded(settings: Settings) -> Report:
    from ludo.cli.embedded.directory import DataDirectory
    from ludo.cli.platforms import refuse_unintended_store

    errors = []
    try:
        _say_where(settings, DataDirectory(options.data_path(settings)).holds_store())
        refuse_unintended_store(settings)
    except CommandError as error:
        errors.append(error.message)
    return Report([], [], errors, options.workers(settings))


def _say_where(settings: Settings, has_store: bool) -> None:
    click.echo(f"There is {'a' if has_store else 'no'} store in {place_of(settings)}.", err=True)
