"""`ludo doctor`, whose checks `ludo serve` makes too."""

import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

import click

from ludo.cli import options
from ludo.settings import Settings

# Where platforms put the address of the Redis that they provide.
PLATFORM_URLS = ("REDIS_URL", "REDIS_TLS_URL", "REDISCLOUD_URL", "VALKEY_URL")


class Report(NamedTuple):
    primaries: list[str]
    warnings: list[str]
    errors: list[str]


@click.command()
@options.redis_url
def doctor(**flags: str | None) -> None:
    """Check a Redis as the service will use it, and say what to change.

    It takes the service's LUDO_* variables, and changes nothing. The status is 1 if the service
    could not work.
    """
    settings = options.load_settings(flags)
    report = check_redis(settings) if settings.redis_url else Report([], [], [])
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


def platform_warnings(settings: Settings) -> Iterator[str]:
    """The variables are not obeyed, since a deployment that has worked must keep its games."""
    offered = [name for name in PLATFORM_URLS if os.environ.get(name)]
    if offered and not settings.redis_url:
        yield (
            f"{offered[0]} is set but NOT USED. Games are kept on this machine's disk, and are "
            "LOST if the platform replaces it. To use that Redis, set LUDO_REDIS_URL to it."
        )
    port = os.environ.get("PORT", "")
    if port and settings.port and port != str(settings.port):
        yield (
            f"PORT is set but not used, and the service listens on {settings.port}. If the "
            'platform expects PORT, start it with --host 0.0.0.0 --port "$PORT".'
        )


def check_redis(settings: Settings) -> Report:
    from ludo.store.errors import Unavailable
    from ludo.store.redis.checkup import Needs, check

    needs = Needs(settings.wait_for_replicas, scans=settings.guest_ttl_seconds > 0)
    try:
        found = check(settings.redis_url or "", settings.redis_timeout_seconds, needs)
    except Unavailable as error:
        return Report([], [], [str(error)])
    report = Report(list(found), [], [])
    for primary, findings in found.items():
        for text, is_fatal in findings:
            line = f"{primary}: {text}" if len(found) > 1 else text
            (report.errors if is_fatal else report.warnings).append(line)
    return report
