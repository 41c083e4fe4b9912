"""`ludo status`."""

import json
from collections.abc import Iterator
from typing import Any

import click

from ludo.cli import options
from ludo.cli.store import open_store

COLUMNS = ("waiting", "active", "finished", "aborted", "players", "backlog")


@click.command()
@options.redis_url
@options.data_dir
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def status(as_json: bool, **flags: str | None) -> None:
    """Show Redis's memory, overdue jobs, and each app's games, players and webhook backlog."""
    from ludo.admin.status import status_of

    with open_store(flags) as services:
        found = status_of(services)
    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        # A command's own embedded Redis has no limit, so that it can always open the store.
        unlimited = "" if options.load_settings(flags).redis_url else " until a service sets one"
        parts = (
            _memory(found["redis"], unlimited),
            _jobs(found["overdue_jobs"]),
            _apps(found["apps"]),
        )
        click.echo("\n\n".join(map("\n".join, parts)))


def _memory(servers: list[dict[str, Any]], unlimited: str) -> Iterator[str]:
    if not servers:
        yield "Memory: not known, since Redis does not allow INFO"
    for server in servers:
        used, limit = server["used_memory"], server["max_memory"]
        share = (
            f" of {_mib(limit)} ({used / limit:.0%})" if limit else f", with no limit{unlimited}"
        )
        where = f" on {server['server']}" if servers[1:] else ""
        warning = ", so new games and players are refused" if server["is_nearly_full"] else ""
        yield f"Memory{where}: {_mib(used)}{share}{warning}"


def _jobs(queues: dict[str, dict[str, int]]) -> Iterator[str]:
    late = {name: jobs for name, jobs in queues.items() if jobs["count"]}
    yield "Overdue jobs: is a service running, and keeping up?" if late else "Overdue jobs: none"
    for name, jobs in late.items():
        yield f"  {name}: {jobs['count']:,}, the oldest by {jobs['longest_seconds']:,} s"


def _apps(apps: list[dict[str, Any]]) -> Iterator[str]:
    if not apps:
        yield "Apps: none"
        return
    yield f"{'status':9}{''.join(f'{column:>10}' for column in COLUMNS)}  app"
    for app in apps:
        figures = (*app["games"].values(), app["players"], app["webhook_backlog"])
        yield f"{app['status']:9}{''.join(f'{figure:>10,}' for figure in figures)}  {app['name']}"


def _mib(size: int) -> str:
    return f"{size / 2**20:,.1f} MiB"
