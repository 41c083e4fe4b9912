"""Failures that the operator can mend."""

import click


class CommandError(click.ClickException):
    """Ends the command with status 1 and one line that names the cause."""


def last_line(output: str) -> str:
    """Where a program that failed says why."""
    return output.strip().rpartition("\n")[2].strip() or "it gave no reason"
