"""A game as one self-contained document. It holds nothing that a watcher may not see."""

from collections.abc import Sequence

from ludo.game.events import DieEvent, Event, GameCreated
from ludo.game.game import Game
from ludo.game.seats import NameAt
from ludo.schemas.events import events_json
from ludo.schemas.json import Json, present
from ludo.schemas.options import record_options_json
from ludo.schemas.rules import rules_json

FORMAT = "ludo-record"
# Raise this in any release whose records the one before could not read, as when it adds an option
# or a rule. Read all older ones.
FORMAT_VERSION = 3


def record_json(game: Game, log: Sequence[Event], name_at: NameAt, secret: bytes) -> Json:
    created = log[0]
    assert isinstance(created, GameCreated)
    return present(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        game_id=game.id,
        version=game.version,
        is_test=game.options.is_test,
        rules=rules_json(created.rules),
        **record_options_json(game.options),
        seats=[
            present(
                color=s.color,
                kind=s.kind,
                name=name_at(s),
                level=s.level,
                invited=s.invited or None,
            )
            for s in created.seats
        ],
        position={seat.color: created.position.of(seat.color) for seat in created.seats},
        custom_position=created.skips_opening,
        home_open=created.opened or None,
        dice=dice_json(game, secret) | present(scripted=_scripted_rolls(log) or None),
        events=events_json(log, 1, name_at),
    )


def dice_json(game: Game, secret: bytes) -> Json:
    """The secret is shown once the game is over. It is empty while it is withheld."""
    return present(
        commitment=game.commitment, secret=secret.hex() if secret and game.is_over else None
    )


def _scripted_rolls(log: Sequence[Event]) -> list[Json]:
    """Runs of roll numbers."""
    runs: list[Json] = []
    for number, roll in enumerate((event for event in log if isinstance(event, DieEvent)), 1):
        if roll.scripted and runs and runs[-1]["last"] == number - 1:
            runs[-1]["last"] = number
        elif roll.scripted:
            runs.append({"first": number, "last": number})
    return runs
