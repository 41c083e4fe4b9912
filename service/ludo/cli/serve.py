"""`ludo serve`."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from wsgiref.types import WSGIApplication

import click

from ludo.cli import options
from ludo.cli.errors import CommandError
from ludo.settings import Settings


@click.command()
@click.option("--host", metavar="HOST", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--port", metavar="PORT", help="Default: 8000. With 0, any free port.")
@click.option("--workers", metavar="N", help="Worker processes. Default: one a core, up to 8.")
@options.redis_url
@options.data_dir
def serve(**flags: str | None) -> None:
    """Run the service until Ctrl-C or SIGTERM.

    Each flag is also a variable: --redis-url is LUDO_REDIS_URL.
    """
    # Until gunicorn takes the signals over, these unwind whatever has been started.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))

    from ludo.cli import embedded
    from ludo.cli.listener import listen, url_of
    from ludo.cli.preflight import check_redis_apart
    from ludo.server.master import run
    from ludo.telemetry import logs

    settings = options.load_settings(flags)
    logs.configure(settings.log_level)
    logs.include_gunicorn()
    with listen(settings.host, settings.port) as listener, _shared_metrics():
        url = url_of(listener)
        greeting = f"Ludo is listening on {url} (play there; API docs at /docs)\nGames are in"
        if settings.redis_url:
            for warning in check_redis_apart(
                settings.redis_url, settings.redis_timeout_seconds, settings.wait_for_replicas
            ):
                click.echo(f"Warning: {warning}", err=True)
            run(
                settings,
                _load_app,
                listener,
                f"{greeting} {_without_credentials(settings.redis_url)}",
            )
        elif settings.wait_for_replicas:
            raise CommandError(
                "LUDO_WAIT_FOR_REPLICAS needs a Redis URL: the embedded one has none"
            )
        else:
            path = options.data_path(settings)
            with embedded.own(path, settings.embedded_max_memory) as redis:
                settings = replace(settings, redis_url=redis.url)
                run(settings, _load_app, listener, f"{greeting} {path}", upkeep=redis.attend)


def _load_app(settings: Settings) -> WSGIApplication:
    # Imported in the worker, after gevent has patched the standard library.
    from ludo.app import create_app

    return create_app(settings)


def _without_credentials(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"


@contextmanager
def _shared_metrics() -> Iterator[None]:
    """prometheus-client adds up the workers' metrics through files in this directory."""
    try:
        scratch = tempfile.TemporaryDirectory(prefix="ludo-metrics-", ignore_cleanup_errors=True)
    except OSError as error:
        raise CommandError(f"cannot keep metrics: {error.strerror}. Set TMPDIR.") from None
    with scratch as directory:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = directory
        yield
