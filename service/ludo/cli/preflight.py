"""What comes before serving: the doctor's checks of an operator's Redis, and any migration.

They run as a program of their own. A Redis client imported by the master would keep locks
and sockets from before gevent's patching, and hand them to every worker.
"""

import json
import pickle
import signal
import subprocess
import sys
from contextlib import closing

from ludo.cli.doctor import Report, check_redis
from ludo.cli.errors import CommandError
from ludo.cli.migrate import run_migration
from ludo.cli.store import announce
from ludo.settings import Settings


def prepare_store(settings: Settings, place: str, is_own: bool) -> Report:
    """Raises if the server must not be used."""
    result = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        # Not an argument, which other users could read.
        input=pickle.dumps((settings, place, is_own)),
        stdout=subprocess.PIPE,
    )
    if result.returncode:
        raise CommandError("checking Redis did not finish. Starting again resumes any migration.")
    report = Report(*json.loads(result.stdout))
    if report.errors:
        raise CommandError(report.errors[0])
    return report


def _migrate_if_old(settings: Settings, place: str, is_own: bool) -> list[str]:
    """Returns what stops the start."""
    from ludo.migrations.status import PartlyRestored, holds_store, is_migrated
    from ludo.store.errors import NewerFormat, Unavailable
    from ludo.store.services import Services

    with closing(Services(settings)) as services:
        is_old = False
        try:
            if not holds_store(services.database):
                announce(place, is_new=True)
            if is_old := not is_migrated(services.database):
                run_migration(services, is_own)
        except Unavailable as error:
            # Otherwise a part of Redis is down, and each worker looks again once it is back.
            if is_old or isinstance(error, NewerFormat | PartlyRestored):
                return [f"{error} Starting again resumes the migration." if is_old else str(error)]
    return []


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a migration may be stopped at any point
    settings, place, is_own = pickle.load(sys.stdin.buffer)
    report = Report([], [], [], 0) if is_own else check_redis(settings)
    errors = report.errors or _migrate_if_old(settings, place, is_own)
    print(json.dumps(report._replace(errors=errors)))
