"""Waits that are usually short, and say what they are for when they are not."""

import time
from collections.abc import Callable

import click

POLL_SECONDS = 0.01
REPORT_SECONDS = 5


def wait_for(has_happened: Callable[[], bool], what: str) -> None:
    began = said_at = time.monotonic()
    while not has_happened():
        time.sleep(POLL_SECONDS)
        if (now := time.monotonic()) > said_at + REPORT_SECONDS:
            click.echo(f"Waiting for {what}: {now - began:.0f} s so far", err=True)
            said_at = now
