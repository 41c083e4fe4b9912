"""`ludo serve`."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from wsgiref.types import WSGIApplication

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.cli.store import place_of
from ludo.settings import Settings

LAST_REWRITE_SECONDS = 3  # after five for requests, and within the ten that Docker gives a stop


@click.command()
@click.option("--host", metavar="HOST", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--port", metavar="PORT", help="Default: 8000. With 0, any free port.")
@click.option(
    "--workers",
    metavar="N",
    help="Worker processes. Default: WEB_CONCURRENCY, or one for each core, up to 8.",
)
@options.redis_url
@options.data_dir
@click.option(
    "--ephemeral",
    is_flag=True,
    help="For tests: a free port, no rate limits and an app, printed as JSON. It keeps nothing.",
)
@click.option(
    "--seed", metavar="TEXT", help="With --ephemeral: the same requests get the same dice each run."
)
def serve(ephemeral: bool, seed: str | None, **flags: str | None) -> None:
    """Run the service until Ctrl-C or SIGTERM.

    Each flag with a value, except --seed, is also a variable: --redis-url is LUDO_REDIS_URL.
    """
    if seed is not None and not ephemeral:
        raise CommandError("--seed lets anyone foresee the dice, so it needs --ephemeral")
    end_on_signals()
    if ephemeral:
        _serve_for_tests(flags, seed)
    else:
        _serve(flags)


def end_on_signals() -> None:
    """Until gunicorn takes the signals over, these unwind whatever has been started."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def _serve(flags: dict[str, str | None]) -> None:
    from ludo.cli import embedded
    from ludo.cli.platforms import platform_warnings, refuse_unintended_store
    from ludo.cli.preflight import prepare_store

    settings = options.load_settings(flags)
    workers = options.workers(settings)
    refuse_unintended_store(settings)
    with _server(settings, _load_app) as (url, run):
        greeting = f"Ludo is listening on {url} (play there; API docs at /docs)\nGames are in"
        place = place_of(settings)
        if settings.redis_url:
            report = prepare_store(settings, place, is_own=False)
            _warn([*platform_warnings(settings), *report.warnings])
            settings = replace(settings, workers=report.workers)
            run(settings, lambda _: f"{greeting} {place}")
        elif settings.wait_for_replicas:
            raise CommandError(
                "LUDO_WAIT_FOR_REPLICAS needs a Redis URL: the embedded one has none"
            )
        else:
            _warn(platform_warnings(settings))
            path = options.data_path(settings)
            with embedded.own(path, settings.embedded_max_memory) as redis:
                settings = replace(settings, redis_url=redis.url, workers=workers)
                prepare_store(settings, place, is_own=True)
                try:
                    run(settings, lambda _: f"{greeting} {place}", redis.attend)
                finally:
                    redis.rewrite(LAST_REWRITE_SECONDS)


def _serve_for_tests(flags: dict[str, str | None], seed: str | None) -> None:
    from ludo.cli import ephemeral

    watch_parent = ephemeral.parent_watch()
    settings = ephemeral.load_settings(flags)
    with ephemeral.directory() as path:
        serve_privately(settings, path, seed, ephemeral.greeting, watch_parent)


def serve_privately(
    settings: Settings,
    path: Path,
    seed: str | None,
    greeting: Callable[[str, WSGIApplication], str],
    *upkeep: Callable[[], None],
) -> None:
    """A test service, on a Redis of its own in an empty directory, whatever the settings name."""
    from ludo.cli import embedded

    with (
        _server(settings, partial(_load_test_app, path, seed), path) as (url, run),
        embedded.own(path, settings.embedded_max_memory, is_durable=False) as redis,
    ):
        run(replace(settings, redis_url=redis.url), partial(greeting, url), *upkeep, redis.attend)


@contextmanager
def _server(
    settings: Settings, load: Callable[[Settings], WSGIApplication], scratch: Path | None = None
) -> Iterator[tuple[str, Callable[..., None]]]:
    """Opens the port. Gives its URL, and a function that serves on it until the service stops."""
    from ludo.cli.listener import listen, url_of
    from ludo.cli.metrics_directory import places, shared_metrics

    # gunicorn reads this too as it is imported, and fails if it is empty or no number.
    if not os.environ.get("WEB_CONCURRENCY", "").strip().isdecimal():
        os.environ.pop("WEB_CONCURRENCY", None)
    from ludo.server.master import run
    from ludo.telemetry import logs

    logs.configure(settings.log_level)
    logs.include_gunicorn()
    for_metrics = [scratch] if scratch else places(options.data_path(settings))
    with listen(settings.host, settings.port) as listener, shared_metrics(for_metrics):
        yield url_of(listener), partial(run, load, listener)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _load_app(settings: Settings) -> WSGIApplication:
    # Imported in the worker, after gevent has patched the standard library.
    from ludo.app import create_app

    return create_app(settings)


def _load_test_app(path: Path, seed: str | None, settings: Settings) -> WSGIApplication:
    from ludo.app import create_test_app

    return create_test_app(path, seed, settings)
