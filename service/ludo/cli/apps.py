"""`ludo apps`. Only a key or a listing goes to standard output, so that scripts can capture it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.cli.progress import Progress
from ludo.cli.store import open_store
from ludo.settings import DAY

LONGEST_GRACE_SECONDS = 30 * DAY


@click.group()
def apps() -> None:
    """Manage the apps that use this service. A running service notices within five seconds."""


def _subcommand(name: str) -> Callable[[Callable[..., None]], Any]:
    return lambda function: apps.command(name)(options.redis_url(options.data_dir(function)))


@_subcommand("create")
@click.argument("name")
@click.option("--guests", is_flag=True, help="Let anyone become its player by its public id.")
@click.option("--strict", is_flag=True, help="Let its players only create, rename, and use queues.")
def create(name: str, guests: bool, strict: bool, **flags: str | None) -> None:
    """Create an app, and print its key. The key cannot be shown again."""
    from ludo.apps import usecases as apps
    from ludo.apps.model import DEFAULT_RIGHTS, STRICT_RIGHTS

    if not apps.is_name(name):  # before any store is made
        raise CommandError(apps.NAME_RULE)
    with open_store(flags, may_create=True) as services:
        app, key = apps.create(services, name, guests, STRICT_RIGHTS if strict else DEFAULT_RIGHTS)
    click.echo(f"Created {app.name}, with the public id {app.id}.", err=True)
    click.echo(key)


@_subcommand("list")
def list_all(**flags: str | None) -> None:
    """List the apps."""
    from ludo.apps import usecases as apps
    from ludo.schemas.json import timestamp

    with open_store(flags) as services:
        found = apps.list_all(services)
    click.echo(f"{'id':32}{'status':9}{'guests':8}{'created':12}name")
    for app in found:
        guests, created = "on" if app.allows_guests else "off", timestamp(app.created_at)[:10]
        click.echo(f"{app.id:32}{app.status:9}{guests:8}{created:12}{app.name}")


@_subcommand("rotate")
@click.argument("app")
@click.option(
    "--grace",
    metavar="SECONDS",
    type=click.IntRange(0, LONGEST_GRACE_SECONDS),
    default=0,
    help="The old key works for this long, while your backend switches over.",
)
def rotate(app: str, grace: int, **flags: str | None) -> None:
    """Replace an app's key, and print the new one. APP is its name or its id."""
    from ludo.apps import usecases as apps

    with open_store(flags) as services:
        had_key = apps.named(services, app).key_hash
        click.echo(apps.rotate(services, app, grace))
    if grace and had_key:
        click.echo(f"The old key works for {grace:,} s more.", err=True)


@_subcommand("revoke")
@click.argument("app")
def revoke(app: str, **flags: str | None) -> None:
    """End an app's key, its members' tokens and its webhooks. Guests wait until it is rotated."""
    from ludo.apps import usecases as apps

    with open_store(flags) as services:
        apps.revoke(services, app)
    click.echo("Revoked. Rotate it for a new key, then sign its players in again.", err=True)


@_subcommand("guests")
@click.argument("app")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
def guests(app: str, state: str, **flags: str | None) -> None:
    """Allow or refuse new guests of an app."""
    from ludo.apps import usecases as apps

    with open_store(flags) as services:
        apps.allow_guests(services, app, state == "on")


@_subcommand("delete")
@click.argument("app")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(app: str, yes: bool, **flags: str | None) -> None:
    """Delete an app with its games, players, ladders and webhooks. It cannot be undone.

    If it is interrupted, run it again.
    """
    from ludo.admin.app_deletion import delete_app
    from ludo.admin.stats import size_of
    from ludo.apps import usecases as apps
    from ludo.games.listing import NOT_OVER

    options.refuse_two_stores(flags)
    with open_store(flags) as services:
        doomed = apps.named(services, app)
        games, players = size_of(services.database, doomed.id)
        total, unfinished = sum(games.values()), sum(games[each] for each in NOT_OVER)
        counts = f"games: {total:,}, of which {unfinished:,} are not over; players: {players:,}"
        if not yes:
            _confirm(f"Delete {doomed.name} ({doomed.id}) for good? It has {counts}.")
        click.echo(f"Deleting {doomed.name}. If this is interrupted, run it again.", err=True)
        progress = Progress("Deleting")
        for what, count in delete_app(services, doomed.id):
            progress.add(what, count)
    click.echo(f"Deleted {doomed.name} in {progress.seconds:.0f} s.", err=True)


def _confirm(question: str) -> None:
    with suppress(click.Abort):  # which is also what a script's empty input gives
        if click.confirm(question, err=True):
            return
    raise CommandError("nothing was deleted. Answer y, or pass --yes.")
