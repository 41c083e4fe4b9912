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
from ludo.settings import Settings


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
def serve(ephemeral: bool, **flags: str | None) -> None:
    """Run the service until Ctrl-C or SIGTERM.

    Each flag with a value is also a variable: --redis-url is LUDO_REDIS_URL.
    """
    # Until gunicorn takes the signals over, these unwind whatever has been started.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    (_serve_for_tests if ephemeral else _serve)(flags)


def _serve(flags: dict[str, str | None]) -> None:
    from ludo.cli import embedded
    from ludo.cli.platforms import platform_warnings, refuse_unintended_store
    from ludo.cli.preflight import prepare_store

    settings = options.load_settings(flags)
    workers = options.workers(settings)
    refuse_unintended_store(settings)
    with _server(settings) as (url, run):
        greeting = f"Ludo is listening on {url} (play there; API docs at /docs)\nGames are in"
        if redis_url := settings.redis_url:
            report = prepare_store(settings, is_own=False)
            _warn([*platform_warnings(settings), *report.warnings])
            settings = replace(settings, workers=report.workers)
            run(settings, lambda _: f"{greeting} {_without_credentials(redis_url)}")
        elif settings.wait_for_replicas:
            raise CommandError(
                "LUDO_WAIT_FOR_REPLICAS needs a Redis URL: the embedded one has none"
            )
        else:
            _warn(platform_warnings(settings))
            path = options.data_path(settings)
            with embedded.own(path, settings.embedded_max_memory) as redis:
                settings = replace(settings, redis_url=redis.url, workers=workers)
                prepare_store(settings, is_own=True)
                run(settings, lambda _: f"{greeting} {path}", redis.attend)


def _serve_for_tests(flags: dict[str, str | None]) -> None:
    from ludo.cli import embedded, ephemeral

    watch_parent = ephemeral.parent_watch()
    settings = ephemeral.load_settings(flags)
    with (
        ephemeral.directory() as path,
        _server(settings, path) as (url, run),
        embedded.own(path, settings.embedded_max_memory) as redis,
    ):
        settings = replace(settings, redis_url=redis.url)
        run(settings, partial(ephemeral.greeting, url), watch_parent, redis.attend)


@contextmanager
def _server(
    settings: Settings, scratch: Path | None = None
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
        yield url_of(listener), partial(run, _load_app, listener)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _load_app(settings: Settings) -> WSGIApplication:
    # Imported in the worker, after gevent has patched the standard library.
    from ludo.app import create_app

    return create_app(settings)


def _without_credentials(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"
