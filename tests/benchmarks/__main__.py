"""Measures the service and prints each figure beside its target."""

import click

from tests.benchmarks import (
    actions,
    bot_load,
    deadlines,
    hard,
    idle,
    imports,
    latency,
    lists,
    pictures,
    sizes,
    streams,
)
from tests.benchmarks.figures import table

# Each takes `quick`, and returns its figures.
BENCHMARKS = {
    "actions": actions.measure,
    "sizes": sizes.measure,
    "lists": lists.measure,
    "imports": imports.measure,
    "pictures": pictures.measure,
    "streams": streams.measure,
    "latency": latency.measure,
    "deadlines": deadlines.measure,
    "idle": idle.measure,
    "bot_load": bot_load.measure,
    "hard": hard.measure,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option("--quick", is_flag=True, help="Do just enough to show that it runs.")
def main(names, quick):
    for name in names or BENCHMARKS:
        click.echo(table(name, BENCHMARKS[name](quick)) + "\n")


if __name__ == "__main__":
    main()
