"""`ludo apps`. Only a key or a listing goes to standard output, so that scripts can capture it."""

from collections.abc import Callable
from typing import Any

import click

from ludo.cli import options
from ludo.cli.store import open_store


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

    with open_store(flags) as services:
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
        status, guests = (
            "active" if app.key_hash else "revoked",
            "on" if app.allows_guests else "off",
        )
        click.echo(f"{app.id:32}{status:9}{guests:8}{timestamp(app.created_at)[:10]:12}{app.name}")


@_subcommand("rotate")
@click.argument("app")
def rotate(app: str, **flags: str | None) -> None:
    """Replace an app's key, and print the new one. APP is its name or its id."""
    from ludo.apps import usecases as apps

    with open_store(flags) as services:
        click.echo(apps.rotate(services, app))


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
