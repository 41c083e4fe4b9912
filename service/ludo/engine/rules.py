"""House rules combine, so a ruleset is one value and never a subclass."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from ludo.engine.board import ARM_LENGTHS, ARMS, BOARDS, YARD, Board
from ludo.engine.color import Color

MOST_ROUNDS = 1000


class Preset(StrEnum):
    STANDARD = "standard"
    BEADS = "beads"
    QUICK = "quick"
    POINTS = "points"


class Opening(StrEnum):
    FIRST_SEAT = "first_seat"
    ROLL_OFF = "roll_off"


class Blocks(StrEnum):
    NONE = "none"
    BARRIER = "barrier"
    SHIELD = "shield"


class Overshoot(StrEnum):
    STAY = "stay"
    BOUNCE = "bounce"


class CapturedTo(StrEnum):
    YARD = "yard"
    START = "start"


class DiceRule(StrEnum):
    ONE = "one"
    TWO = "two"
    STACKED = "stacked"


class ImpossibleRules(ValueError):
    def __init__(self, option: str, reason: str) -> None:
        super().__init__(reason)
        self.option = option


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are `standard`. A new option's default must leave stored games as they are."""

    preset: Preset = Preset.STANDARD
    arm_length: int = 6
    opening: Opening = Opening.FIRST_SEAT
    own_pieces_share: bool = True
    safe_squares: bool = True
    capture_bonus: bool = True
    home_bonus: bool = True
    three_sixes_forfeit: bool = True
    unplayable_six_rolls_again: bool = False
    blocks: Blocks = Blocks.NONE
    entry_rolls: tuple[int, ...] = (6,)
    yard_tries: int = 1
    overshoot: Overshoot = Overshoot.STAY
    pieces: int = 4
    pieces_to_win: int = 4
    play_for_places: bool = False
    teams: bool = False
    start_pieces: int = 0
    capture_to_go_home: bool = False
    captured_to: CapturedTo = CapturedTo.YARD
    rounds: int = 0
    partner_plays_on: bool = False
    arms: int = 4
    dice: DiceRule = DiceRule.ONE

    @classmethod
    def resolve(cls, preset: Preset = Preset.STANDARD, **options: Any) -> "Rules":
        """A preset with options on top, refused if they make no sense together."""
        base = cls(preset=preset, **PRESETS[preset])
        if "pieces" in options:
            for count in ("pieces_to_win", "start_pieces"):
                options.setdefault(count, min(getattr(base, count), options["pieces"]))
        if "entry_rolls" in options:
            options["entry_rolls"] = tuple(sorted(set(options["entry_rolls"])))
        rules = replace(base, **options)
        for option, reason in rules._faults():
            raise ImpossibleRules(option, reason)
        return rules

    def _faults(self) -> Iterator[tuple[str, str]]:
        if self.arm_length not in ARM_LENGTHS:
            yield "arm_length", "An arm is 5 or 6 cells long."
        if self.arms not in ARMS:
            yield "arms", "A board has 4, 5 or 6 arms."
        if not self.entry_rolls or not set(self.entry_rolls) <= set(range(1, 7)):
            yield "entry_rolls", "Pieces need at least one roll from 1 to 6 to enter on."
        if self.yard_tries not in (1, 3):
            yield "yard_tries", "A player has 1 or 3 tries."
        if not 1 <= self.pieces <= 4:
            yield "pieces", "A seat has from 1 to 4 pieces."
        if not 1 <= self.pieces_to_win <= self.pieces:
            yield "pieces_to_win", f"Must be from 1 to the number of pieces, {self.pieces}."
        if self.blocks != Blocks.NONE and not self.own_pieces_share:
            yield "blocks", "A block is two pieces on one square, so it needs own_pieces_share."
        if self.teams and self.play_for_places:
            yield "teams", "A team wins or loses as one, so teams cannot play_for_places."
        if not 0 <= self.start_pieces <= self.pieces:
            yield "start_pieces", f"Must be from 0 to the number of pieces, {self.pieces}."
        if self.start_pieces > 1 and not self.own_pieces_share:
            yield "start_pieces", "They begin on one square, so more than 1 needs own_pieces_share."
        if self.captured_to != CapturedTo.YARD and not (
            self.safe_squares and self.own_pieces_share
        ):
            reason = "A start square must hold any pieces that come back to it"
            yield "captured_to", f"{reason}, so start needs safe_squares and own_pieces_share."
        if not 0 <= self.rounds <= MOST_ROUNDS:
            yield "rounds", f"Must be from 1 to {MOST_ROUNDS}, or 0 for no limit."
        if self.partner_plays_on and not self.teams:
            yield "partner_plays_on", "Only teams have partners, so it needs teams."
        if self.teams and self.arms != 4:
            yield "teams", "Teams are two against two, so they need four seats and 4 arms."
        if self.stacks_sixes and not self.three_sixes_forfeit:
            yield "dice", "Only a third 6 limits a stack, so stacked needs three_sixes_forfeit."

    @property
    def board(self) -> Board:
        return BOARDS[self.arms, self.arm_length]

    @property
    def has_hands(self) -> bool:
        """Whether a player can have several dice to play."""
        return self.dice != DiceRule.ONE

    @property
    def dice_a_roll(self) -> int:
        return 2 if self.dice == DiceRule.TWO else 1

    @property
    def stacks_sixes(self) -> bool:
        return self.dice == DiceRule.STACKED

    @property
    def fewest_seats(self) -> int:
        return 4 if self.teams else 2

    @property
    def spare_pieces(self) -> int:
        """How many of a seat's pieces need not get home."""
        return self.pieces - self.pieces_to_win

    @property
    def opening_pieces(self) -> tuple[int, ...]:
        return (0,) * self.start_pieces + (YARD,) * (self.pieces - self.start_pieces)

    @property
    def progress_when_captured(self) -> int:
        return YARD if self.captured_to == CapturedTo.YARD else 0

    def side(self, color: Color) -> tuple[Color, ...]:
        """The colour and its partner, if it has one. All others are its rivals."""
        return (color, self.board.opposite(color)) if self.teams else (color,)

    def is_safe(self, square: int) -> bool:
        return self.safe_squares and square in self.board.safe


PRESETS: Mapping[Preset, Mapping[str, Any]] = MappingProxyType(
    {
        Preset.STANDARD: {},
        Preset.BEADS: {
            "arm_length": 5,
            "opening": Opening.ROLL_OFF,
            "own_pieces_share": False,
            "safe_squares": False,
            "capture_bonus": False,
            "home_bonus": False,
        },
        Preset.QUICK: {"start_pieces": 2, "capture_to_go_home": True, "pieces_to_win": 1},
        Preset.POINTS: {"start_pieces": 4, "captured_to": CapturedTo.START, "rounds": 24},
    }
)
STANDARD = Rules()
