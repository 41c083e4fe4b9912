"""The most memory and CPU that one caller can take in a minute, on each route."""

import click

from tests.benchmarks.one_caller.cases import CASES
from tests.benchmarks.one_caller.markdown import markdown, row
from tests.benchmarks.one_caller.minute import minute_of
from tests.benchmarks.one_caller.sampling import sample
from tests.benchmarks.one_caller.site import running_site


def measure(quick):
    """Returns the table for docs/operating.md. Every case, dearest or not, goes to stderr."""
    minutes = {}
    with running_site(quick) as site:
        for case in CASES:
            minutes[case] = minute_of(case, sample(site, case), minutes.get(case.once_for_each))
            if not quick:
                click.echo(row([minutes[case]]), err=True)
    return markdown(minutes.values())
