"""What a benchmark reports, and the table that shows it."""

from typing import NamedTuple

VERDICTS = {True: "met", False: "MISSED"}


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    under: float | None = None


def table(title, figures):
    rows = [(title, "value", "", "target", ""), *map(_row, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "{{:{}}}  {{:>{}}} {{:{}}}  {{:{}}}  {{:{}}}".format(*widths)
    return "\n".join(layout.format(*row).rstrip() for row in rows)


def _row(figure):
    name, value, unit, at_most, under = figure
    target = verdict = ""
    if at_most is not None:
        target, verdict = f"at most {at_most:,}", VERDICTS[value <= at_most]
    elif under is not None:
        target, verdict = f"under {under:,}", VERDICTS[value < under]
    return name, f"{value:,.{2 if value < 10 else 0}f}", unit, target, verdict
