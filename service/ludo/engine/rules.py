"""House rules combine, so a ruleset is one value and never a subclass."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from ludo.engine.board import BOARDS, Board


class Preset(StrEnum):
    STANDARD = "standard"
    BEADS = "beads"


class Opening(StrEnum):
    FIRST_SEAT = "first_seat"
    ROLL_OFF = "roll_off"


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

    def __post_init__(self) -> None:
        if self.arm_length not in BOARDS:
            raise ImpossibleRules("arm_length", "An arm is 5 or 6 cells long.")

    @classmethod
    def resolve(cls, preset: Preset = Preset.STANDARD, **options: Any) -> "Rules":
        """A preset with options on top."""
        return cls(preset=preset, **{**PRESETS[preset], **options})

    @property
    def board(self) -> Board:
        return BOARDS[self.arm_length]

    @property
    def pieces(self) -> int:
        return 4

    def is_safe(self, square: int) -> bool:
        return self.safe_squares and square in self.board.safe


PRESETS: Mapping[Preset, Mapping[str, object]] = MappingProxyType(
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
    }
)
