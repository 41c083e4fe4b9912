"""`ludo verify`."""

import click

from ludo.cli.errors import CommandError
from ludo.cli.record_input import read_record, source_argument


@click.command()
@source_argument
@click.option("--commitment", metavar="HEX", help="The dice commitment that you saw in the game.")
def verify(source: str | None, commitment: str | None) -> None:
    """Check a game's record against the rules, and its dice against their commitment.

    Takes a file, a game's URL, or standard input. Exits with 1 if the record is wrong, and with 2
    if it cannot be read.
    """
    from ludo.cli.verdict import in_words
    from ludo.records.record import BadRecord
    from ludo.records.verify import verify_record

    record = read_record(source)
    if commitment is not None and commitment.strip().lower() != record.commitment:
        raise CommandError(f"The record has another commitment: {record.commitment}.")
    try:
        click.echo(in_words(record, verify_record(record)))
    except BadRecord as error:
        raise CommandError(str(error)) from None
