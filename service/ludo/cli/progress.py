"""How far a long command has got. Whole lines, so that a log reads as well as a terminal."""

import time
from collections import Counter

import click

REPORT_SECONDS = 2.0


class Progress:
    def __init__(self, doing: str) -> None:
        """`doing` begins each line, as in "Migrating games: 1,200 so far"."""
        self.counts: Counter[str] = Counter()
        self._doing = doing
        self._began = self._said_at = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def add(self, what: str, count: int = 1) -> None:
        self.counts[what] += count
        if self.counts[what] and time.monotonic() > self._said_at + REPORT_SECONDS:
            click.echo(f"{self._doing} {what}: {self.counts[what]:,} so far", err=True)
            self._said_at = time.monotonic()
