"""The `ludo` command: one module a subcommand, each importing its heavy parts only when run."""

import click

from ludo import __version__
from ludo.cli.apps import apps
from ludo.cli.arena import arena
from ludo.cli.backup import backup
from ludo.cli.doctor import doctor
from ludo.cli.migrate import migrate
from ludo.cli.restore import restore
from ludo.cli.review import review
from ludo.cli.serve import serve
from ludo.cli.status import status
from ludo.cli.verify import verify


@click.group(
    commands=[serve, status, doctor, migrate, backup, restore, apps, verify, review, arena],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="ludo %(version)s")
def main() -> None:
    """Ludo over REST."""
