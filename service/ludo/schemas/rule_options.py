"""The presets and options, explained well enough to build a settings screen from."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ludo.engine.board import ARM_LENGTHS, ARMS
from ludo.engine.rules import MOST_ROUNDS, Blocks, CapturedTo, DiceRule, Opening, Overshoot, Preset


class Option(NamedTuple):
    name: str
    title: str
    description: str
    choices: dict[StrEnum, str] | None = None  # each with its meaning
    numbers: Sequence[int] = ()  # those allowed
    is_set: bool = False  # of those numbers
    needs: dict[str, object] | None = None  # what else must hold while the option is in use
    bounds: tuple[int, int] | None = None  # if all within these are allowed, and not just `numbers`
    choice_needs: dict[StrEnum, dict[str, object]] | None = None  # `needs`, for one choice alone

    @property
    def type(self) -> str:
        if self.numbers:
            return "integer_set" if self.is_set else "integer"
        return "choice" if self.choices else "boolean"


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
    Preset.QUICK: (
        "Quick",
        "Two pieces begin on the track. Capture a rival to open your home path, and the first "
        "piece home wins.",
    ),
    Preset.POINTS: (
        "Points",
        "All pieces begin on the track, and every square scores. The highest score after 24 "
        "rounds wins.",
    ),
}

OPTIONS = (
    Option(
        "arm_length",
        "Board size",
        "The length of each arm. On four arms, 6 gives the usual track of 52 squares, 5 one of 44.",
        numbers=ARM_LENGTHS,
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
    Option(
        "blocks",
        "Blocks",
        "What two pieces of one colour do on a track square that is not safe.",
        choices={
            Blocks.NONE: "Nothing: a rival who lands there captures both.",
            Blocks.BARRIER: "Rivals may neither land there nor pass.",
            Blocks.SHIELD: "Rivals may not land there, but may pass.",
        },
        needs={"rules": {"own_pieces_share": True}},
    ),
    Option(
        "entry_rolls",
        "Rolls that enter",
        "The rolls that bring a piece out of the yard. At least one.",
        numbers=range(1, 7),
        is_set=True,
    ),
    Option(
        "yard_tries",
        "Tries to enter",
        "The rolls that a player has to enter, when no piece of theirs is on its way.",
        numbers=(1, 3),
    ),
    Option(
        "overshoot",
        "Overshooting home",
        "What a roll does that is more than a piece needs to get home.",
        choices={
            Overshoot.STAY: "It cannot move that piece.",
            Overshoot.BOUNCE: "The piece counts the rest back, if that keeps it on the home path.",
        },
    ),
    Option("pieces", "Pieces", "The pieces that each seat has.", numbers=range(1, 5)),
    Option(
        "pieces_to_win",
        "Pieces to finish",
        "How many must get home: all of them, unless you want a quick game.",
        numbers=range(1, 5),
        needs={"at_most": "pieces"},
    ),
    Option(
        "play_for_places",
        "Play for places",
        "After the winner finishes, play goes on until one seat is left.",
        needs={"rules": {"teams": False}},
    ),
    Option(
        "teams",
        "Teams",
        "Opposite colours are partners. They win when both finish, and lose if either resigns.",
        needs={"rules": {"play_for_places": False, "arms": 4}, "seat_count": 4},
    ),
    Option(
        "start_pieces",
        "Pieces that start out",
        "How many of each seat's pieces begin on its start square.",
        numbers=range(5),
        needs={"at_most": "pieces", "above_one": {"own_pieces_share": True}},
    ),
    Option(
        "capture_to_go_home",
        "Capture before going home",
        "A home path is closed until its seat, or its partner, has captured. Meanwhile its pieces "
        "go round again.",
    ),
    Option(
        "captured_to",
        "Captured pieces",
        "Where a captured piece goes.",
        choices={
            CapturedTo.YARD: "Back to its yard.",
            CapturedTo.START: "Back to its start square.",
        },
        needs={"rules": {"safe_squares": True, "own_pieces_share": True}},
    ),
    Option(
        "rounds",
        "Rounds",
        "After this many rounds the highest score wins. 0 is no limit.",
        numbers=(0, 12, 24, 36, 48),
        bounds=(0, MOST_ROUNDS),
    ),
    Option(
        "partner_plays_on",
        "A partner plays on",
        "A seat that has finished gives its turns to its partner, who so has two in each round.",
        needs={"rules": {"teams": True}},
    ),
    Option(
        "arms",
        "Arms of the board",
        "Each has a colour and room for a seat. If left out, 4, or one for each of 5 or 6 seats.",
        numbers=ARMS,
        needs={"at_least_seats": True},
    ),
    Option(
        "dice",
        "Dice",
        "What a roll gives you to play. Dice in hand are played one at a time, in any order.",
        choices={
            DiceRule.ONE: "One die. A 6 earns another roll.",
            DiceRule.TWO: "Two dice. A double six earns another roll.",
            DiceRule.STACKED: "Keep each 6 and roll again before you move. A third 6 loses all.",
        },
        choice_needs={DiceRule.STACKED: {"rules": {"three_sixes_forfeit": True}}},
    ),
)
