"""The programs that `ludo.testing` runs. They are no part of the `ludo` command."""

import json
import os
from dataclasses import replace
from pathlib import Path

import click

from ludo.cli import options
from ludo.cli.serve import end_on_signals, serve_privately
from ludo.cli.store import open_store


@click.group()
def main() -> None:
    """Each takes its seed as JSON, which can be null, and can hold any character."""


@main.command()
@click.argument("directory", type=Path)
@click.argument("seed", type=json.loads)
def serve(directory: Path, seed: str | None) -> None:
    """As `ludo serve --ephemeral`, but with any settings that do not choose the store."""
    end_on_signals()
    settings = options.load_settings({}, {**os.environ, "LUDO_WAIT_FOR_REPLICAS": ""})
    settings = replace(settings, workers=options.workers(settings))
    directory.mkdir(mode=0o700)  # which fails if it is there, and so might hold real games
    serve_privately(settings, directory, seed, lambda url, _: f"Ludo is listening on {url}")


@main.command("create-app")
@click.argument("name")
@click.argument("seed", type=json.loads)
def create_app(name: str, seed: str | None) -> None:
    """Prints its id and its key."""
    from ludo.cli.ephemeral import create_app
    from ludo.test_service.chance import SeededChance

    with open_store({}, may_create=True) as services:
        if seed is not None:
            services.chance = SeededChance(services.database, seed)
        click.echo(" ".join(create_app(services, name)))


if __name__ == "__main__":
    main()
