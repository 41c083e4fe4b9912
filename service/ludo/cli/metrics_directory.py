"""The directory through which workers share their metrics, where no temp-file cleaner looks."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from ludo.cli.errors import CommandError

PREFIX = "ludo-metrics-"
SHARED_MEMORY = Path("/dev/shm")
SYSTEMD = Path("/run/systemd/system")


def places(data_directory: Path) -> list[Path]:
    """Best first. Memory is safe from a full disk, but systemd empties it when a user logs out."""
    if SYSTEMD.exists():
        return [data_directory, SHARED_MEMORY]
    return [SHARED_MEMORY, data_directory] if SHARED_MEMORY.exists() else [data_directory]


@contextmanager
def shared_metrics(places: Sequence[Path]) -> Iterator[None]:
    """Uses the first place that can be written. Enter it before prometheus-client is imported."""
    failures = []
    with ExitStack() as stack:
        for place in places:
            try:
                directory = stack.enter_context(_own_directory(place))
                break
            except OSError as error:
                failures.append(f"{place} ({error.strerror})")
        else:
            raise CommandError(f"cannot keep metrics in {' or '.join(failures)}")
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(directory)
        yield


@contextmanager
def _own_directory(place: Path) -> Iterator[Path]:
    """It is locked for as long as any process of the service lives."""
    place.mkdir(mode=0o700, parents=True, exist_ok=True)
    _remove_abandoned(place)
    directory = Path(mkdtemp(prefix=PREFIX, dir=place)).absolute()
    try:
        with (directory / "new-lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            Path(lock.name).rename(directory / "lock")  # so that nobody ever finds it unlocked
            yield directory
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def _remove_abandoned(place: Path) -> None:
    """A service that was killed could not remove its own."""
    for directory in place.glob(f"{PREFIX}*"):
        with suppress(OSError), (directory / "lock").open("r+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(directory)
