"""The table for docs/operating.md."""

from tests.benchmarks.one_caller.client import COME_BACK
from tests.benchmarks.one_caller.minute import NO_LIMIT

HEAD = [
    "| operation | request | limited by | requests | CPU s | Redis MB | worker MB |",
    "| --- | --- | --- | ---: | ---: | ---: | ---: |",
]
NOTABLE_MEGABYTES = 5
# For the words of a refusal.
SHORT_NAMES = {
    "new games, players and webhooks": "creating",
    "costly requests": "costly",
    "seats taken in listed games": "public joins",
    "repeats of long requests": "repeats",
    COME_BACK: "costly",
}


def markdown(minutes):
    by_operation = {}
    for minute in minutes:
        by_operation.setdefault((minute.case.operation, minute.case.needs_key), []).append(minute)
    rows, plain = [], []
    for cases in by_operation.values():
        if all(map(_is_plain, cases)):
            plain.append(min(cases, key=lambda minute: minute.requests))
        else:
            rows += [[minute] for minute in _dearest(cases)]
    for has_key in (False, True):
        if group := [minute for minute in plain if minute.case.needs_key == has_key]:
            rows.append(group)
    return "\n".join([*HEAD, *map(row, rows)])


def row(minutes):
    """Operations that share a row show the largest of each figure."""
    first = minutes[0]
    request = first.case.request if len(minutes) == 1 else "The largest of each"
    limit = SHORT_NAMES.get(first.limit, first.limit)
    if limit != NO_LIMIT and first.requests < first.allowed:
        limit += ", not reached"
    cells = [
        ", ".join(f"`{minute.case.operation}`" for minute in minutes),
        request + (", with an app key" if first.case.needs_key else ""),
        limit,
        *(
            _number(max(getattr(minute, figure) for minute in minutes))
            for figure in ("requests", "cpu_seconds", "redis_megabytes", "worker_megabytes")
        ),
    ]
    return f"| {' | '.join(cells)} |"


def _is_plain(minute):
    """It keeps a worker busy, as any flood does, and takes nothing else."""
    return minute.limit == NO_LIMIT and _megabytes(minute) < NOTABLE_MEGABYTES


def _dearest(minutes):
    """The case that takes most CPU, and any that takes notably more of either memory."""
    chosen = [max(minutes, key=lambda minute: minute.cpu_seconds)]
    for figure in ("redis_megabytes", "worker_megabytes"):
        most = max(minutes, key=lambda minute: getattr(minute, figure))
        if getattr(most, figure) > max(getattr(m, figure) for m in chosen) + NOTABLE_MEGABYTES:
            chosen.append(most)
    return chosen


def _megabytes(minute):
    return max(minute.redis_megabytes, minute.worker_megabytes)


def _number(value):
    """Two significant figures, which is all that a short sample gives."""
    return f"{float(f'{value:.2g}'):,.{1 if 0.05 <= value < 9.95 else 0}f}"
