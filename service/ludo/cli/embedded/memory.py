"""How much memory the embedded server may take when the operator has not said."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SHARE = 0.5  # The rest is for the workers, and for the fork that rewrites the append-only file.
ROOM_TO_GROW = 1.25  # Creating stops at nine tenths of the limit, so this must be well over 1.11.
OWN_GROUPS = Path("/proc/self/cgroup")
GROUPS = Path("/sys/fs/cgroup")


def default_limit() -> int:
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return int(min([machine, *_container_limits()]) * SHARE)


def limit_to_hold(used: int) -> int:
    return int(used * ROOM_TO_GROW)


def _container_limits() -> Iterator[int]:
    """Of this process's control group and those above it, in either version of cgroups."""
    lines = OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else []
    for _, controllers, path in (line.split(":", 2) for line in lines):
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        group = Path(path.lstrip("/"))
        for level in (group, *group.parents):
            with suppress(OSError, ValueError):  # no such file, or "max"
                yield int((GROUPS / controllers / level / name).read_text())
