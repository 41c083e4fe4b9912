"""The presets and options, explained well enough to build a settings screen from."""

from dataclasses import asdict
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ludo.engine.rules import Opening, Preset, Rules
from ludo.views.json import Json, present


class Option(NamedTuple):
    name: str
    title: str
    description: str
    choices: dict[StrEnum, str] | None = None  # each with its meaning
    bounds: tuple[int, int] | None = None  # for a number

    @property
    def type(self) -> str:
        return "choice" if self.choices else "integer" if self.bounds else "boolean"


PRESET_TEXTS = {
    Preset.STANDARD: (
        "Standard",
        "The familiar game: safe squares, and another roll for a capture or for reaching home.",
    ),
    Preset.BEADS: (
        "Beads",
        "A smaller, harsher game: no square is safe, your own pieces cannot share one, and only "
        "a 6 earns another roll.",
    ),
}

OPTIONS = (
    Option(
        "arm_length",
        "Board size",
        "The length of each arm of the cross: 6 gives the usual track of 52 squares, 5 one of 44.",
        bounds=(5, 6),
    ),
    Option(
        "opening",
        "Who begins",
        "How the first turn is given out.",
        choices={
            Opening.FIRST_SEAT: "The first seat listed begins.",
            Opening.ROLL_OFF: "Everyone rolls once and the highest begins. Ties roll again.",
        },
    ),
    Option(
        "own_pieces_share",
        "Own pieces share squares",
        "If off, a piece may not land on its own colour, on the track or on the home path.",
    ),
    Option(
        "safe_squares",
        "Safe squares",
        "Nothing is captured on a start square or a star. If off, even entering captures.",
    ),
    Option("capture_bonus", "Roll again after a capture", "A capture earns an extra roll."),
    Option(
        "home_bonus", "Roll again on reaching home", "A piece reaching home earns an extra roll."
    ),
    Option(
        "three_sixes_forfeit",
        "Three sixes end the turn",
        "The third 6 in a row is not played and the turn passes. If off, sixes are unlimited.",
    ),
    Option(
        "unplayable_six_rolls_again",
        "An unplayable 6 rolls again",
        "A 6 that moves nothing earns another roll, and counts toward three sixes.",
    ),
)


@lru_cache(maxsize=256)
def rules_json(rules: Rules) -> Json:
    return asdict(rules)


def rulesets_json() -> Json:
    return {
        "presets": [
            {
                "name": preset,
                "title": title,
                "description": description,
                "rules": rules_json(Rules.resolve(preset)),
            }
            for preset, (title, description) in PRESET_TEXTS.items()
        ],
        "options": [_option(option) for option in OPTIONS],
    }


def _option(option: Option) -> Json:
    minimum, maximum = option.bounds or (None, None)
    choices = [{"value": v, "description": text} for v, text in (option.choices or {}).items()]
    return present(
        name=option.name,
        title=option.title,
        description=option.description,
        type=option.type,
        minimum=minimum,
        maximum=maximum,
        choices=choices or None,
    )
