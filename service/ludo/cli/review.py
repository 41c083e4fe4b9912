"""`ludo review`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludo.cli.errors import CommandError
from ludo.cli.record_input import read_record, source_argument

if TYPE_CHECKING:
    from ludo.records.verify import Verdict
    from ludo.review.model import Review


def _chart_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".svg", ".png"):
        raise click.BadParameter("Its name must end in .svg or .png.")
    return path


@click.command()
@source_argument
@click.option("--json", "as_json", is_flag=True, help="Print the review as the API returns it.")
@click.option(
    "--chart",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_chart_file,
    help="Also draw the chances in this .svg or .png file.",
)
@click.option(
    "--size",
    type=click.IntRange(200, 1600),
    default=640,
    show_default=True,
    help="The chart's width in pixels.",
)
def review(source: str | None, as_json: bool, chart: Path | None, size: int) -> None:
    """Split the result of a game into each seat's luck and mistakes.

    Takes a record's file, a game's URL, or standard input. Exits with 1 if the record is wrong or
    has no review, and with 2 if it cannot be read.
    """
    from ludo.cli.review_summary import summary
    from ludo.errors import Refusal
    from ludo.records.record import BadRecord
    from ludo.records.verify import verify_record
    from ludo.review.reviewing import require_reviewable, review_of
    from ludo.review.views import review_json

    try:
        verdict = verify_record(read_record(source))
        require_reviewable(verdict.game)
    except (BadRecord, Refusal) as error:
        raise CommandError(str(error)) from None
    reviewed = review_of(verdict.game, verdict.log)
    if chart:
        _write_chart(verdict, reviewed, chart, size)
    click.echo(json.dumps(review_json(reviewed)) if as_json else summary(verdict, reviewed))


def _write_chart(verdict: "Verdict", reviewed: "Review", path: Path, size: int) -> None:
    from ludo.pictures.chart import draw_chart
    from ludo.pictures.font import load_fonts
    from ludo.pictures.png import render
    from ludo.pictures.scene import scene_of
    from ludo.pictures.typesetting import font_files

    is_png = path.suffix.lower() == ".png"
    scene = scene_of(verdict.game, (), verdict.name_at, load_fonts() if is_png else None)
    svg = draw_chart(scene, reviewed, size)
    try:
        path.write_bytes(render(svg, font_files(scene)) if is_png else svg.encode())
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
