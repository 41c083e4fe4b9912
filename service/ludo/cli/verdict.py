"""What `ludo verify` says of a record that passed."""

from collections.abc import Iterator

from ludo.game.dice import FACES
from ludo.game.events import EndReason
from ludo.game.game import Game, Status
from ludo.game.results import first_places, results_of
from ludo.records.record import Record
from ludo.records.verify import Verdict


def in_words(record: Record, verdict: Verdict) -> str:
    game = verdict.game
    return "\n".join(
        [
            f"Rules: all {game.version} events follow from the rules. {ending(game)}",
            *_dice(record, verdict),
            f"Commitment: {record.commitment}",
            "",
            *_table(verdict),
        ]
    )


def ending(game: Game) -> str:
    if game.is_voided:
        return "The game was finished, and its app then voided it."
    if game.status is Status.FINISHED:
        first = first_places(results := results_of(game))
        verb = "tied" if any(results[color].tied for color in first) else "won"
        outcome = f"{' and '.join(first).capitalize() or 'Nobody'} {verb}."
        if game.end_reason is not EndReason.POINTS:
            return outcome
        scores = ", ".join(f"{color} {game.match.score(color)}" for color in game.colors)
        return f"The rounds ran out. {outcome} Scores: {scores}."
    return "The game was aborted." if game.is_over else "The game is not over."


def _dice(record: Record, verdict: Verdict) -> Iterator[str]:
    rolls = verdict.game.rolls
    if verdict.checked:
        yield (
            f"Dice: {verdict.checked} of {rolls} rolls follow from the secret, "
            "which matches the commitment. "
            f"Salted: {verdict.salted}."
        )
    if verdict.scripted:
        yield f"Dice: {verdict.scripted} of {rolls} rolls were scripted, and cannot be checked."
    if record.secret is None:
        yield "Dice: they cannot be checked until the game is over and its secret is shown."
    if verdict.game.options.is_test:
        yield "This is a test game, whose creator may have chosen its dice."


def _table(verdict: Verdict) -> Iterator[str]:
    yield "face  " + "".join(f"{face:6}" for face in FACES) + "  rolls"
    for color in verdict.game.colors:
        counts = [verdict.faces[color, face] for face in FACES]
        yield f"{color:6}" + "".join(f"{count:6}" for count in counts) + f"{sum(counts):7}"
