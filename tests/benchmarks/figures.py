"""What a benchmark reports, and the table that shows it."""

from math import ceil
from statistics import median
from typing import NamedTuple

VERDICTS = {True: "met", False: "MISSED"}


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    under: float | None = None
    at_least: float | None = None


def delay_figures(name, seconds, p99_under=None, longest_at_most=None):
    ms = sorted(delay * 1000 for delay in seconds)
    return [
        Figure(f"{name}: median", ms[len(ms) // 2], "ms"),
        Figure("  p99", ms[ceil(len(ms) * 0.99) - 1], "ms", under=p99_under),
        Figure(f"  longest of {len(ms):,}", ms[-1], "ms", at_most=longest_at_most),
    ]


def ratio_figures(name, costs, bases, at_most=None):
    """The ratio is taken within each round, since a machine's speed drifts between them."""
    ratios = [cost / base for cost, base in zip(costs, bases, strict=True)]
    return [
        Figure(name, median(ratios), "times", at_most=at_most),
        Figure("    in the best round", min(ratios), "times"),
        Figure("    in the worst round", max(ratios), "times"),
    ]


def table(title, figures):
    rows = [(title, "value", "", "target", ""), *map(_row, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "{{:{}}}  {{:>{}}} {{:{}}}  {{:{}}}  {{:{}}}".format(*widths)
    return "\n".join(layout.format(*row).rstrip() for row in rows)


def _row(figure):
    name, value, unit, at_most, under, at_least = figure
    target = verdict = ""
    if at_most is not None:
        target, verdict = f"at most {at_most:,}", VERDICTS[value <= at_most]
    elif under is not None:
        target, verdict = f"under {under:,}", VERDICTS[value < under]
    elif at_least is not None:
        target, verdict = f"at least {at_least:,}", VERDICTS[value >= at_least]
    return name, f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}", unit, target, verdict
