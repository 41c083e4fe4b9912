"""What `ludo review` prints for a person to read. Seats go by their colours."""

from collections.abc import Iterator

from ludo.cli.verdict import ending
from ludo.engine.board import YARD
from ludo.engine.moves import Move
from ludo.records.verify import Verdict
from ludo.review.model import Review
from ludo.review.wording import departures, figures, percent, signed

WORST = 3  # mistakes for each seat
ROW = "{:6}  {:>5}  {:>5}  {:>12}  {:>6}  {:>5}  {:>10}  {:>8}"
KEY = """\
Each row goes from a seat's chance to win at the start to its chance at the end.
"others" is mostly what the other seats gave away."""


def summary(verdict: Verdict, review: Review) -> str:
    home = verdict.game.match.rules.board.home
    parts = [
        [" ".join([*departures(verdict.game), ending(verdict.game)])],
        [*_table(review), KEY],
        _listed("Turning points:", list(_turning_points(review))),
        _listed("Costliest mistakes:", list(_mistakes(review, home))),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _table(review: Review) -> Iterator[str]:
    yield ROW.format(
        "seat", "start", "luck", "lost by play", "others", "end", "best moves", "mistakes"
    )
    for seat in review.seats:
        start, end = seat.starting_chance, seat.final_chance
        luck, lost, best_moves = figures(seat)
        others = signed(end - start - seat.luck + seat.chance_lost)
        cells = (percent(start), luck, lost, others, percent(end), best_moves, len(seat.mistakes))
        yield ROW.format(seat.color, *cells)


def _turning_points(review: Review) -> Iterator[str]:
    for point in review.turning_points:
        faces = " and ".join(f"a {die}" for die in point.dice or [point.die])
        did = f"{'rolled' if point.is_roll else 'misplayed'} {faces}"
        changes = zip(review.seats, point.changes, strict=True)
        effects = ", ".join(f"{seat.color} {signed(change)}" for seat, change in changes)
        yield f"Move {review.move_number(point.seq)}: {point.color} {did} ({effects})."


def _mistakes(review: Review, home: int) -> Iterator[str]:
    for seat in review.seats:
        for mistake in sorted(seat.mistakes, key=lambda each: -each.chance_lost)[:WORST]:
            played, best = _move(mistake.played.move, home), _move(mistake.best.move, home)
            number, lost = review.move_number(mistake.seq), percent(mistake.chance_lost)
            yield f"Move {number}: {seat.color} lost {lost} with {played}. Best was {best}."


def _move(move: Move, home: int) -> str:
    origin = "yard" if move.origin == YARD else move.origin
    told = f"{origin} to {'home' if move.target == home else move.target}"
    victims = " and ".join(dict.fromkeys(capture.color for capture in move.captures))
    return f"{told}, capturing {victims}" if victims else told


def _listed(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []
