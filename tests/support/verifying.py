import json

from click.testing import CliRunner

from ludo.cli import main


def verify(record):
    """The exit code and output of `ludo verify`."""
    result = CliRunner().invoke(main, ["verify"], input=json.dumps(record), catch_exceptions=False)
    return result.exit_code, result.output
