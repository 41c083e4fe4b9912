"""Which network judges which game, and where its files are."""

from enum import StrEnum

from ludo.bots import horizon
from ludo.engine.board import Board
from ludo.engine.match import Match
from ludo.engine.rules import Preset


class NetworkName(StrEnum):
    """A large one plays on all the boards of five and six arms."""

    STANDARD = "standard"
    BEADS = "beads"
    QUICK = "quick"
    POINTS = "points"
    LARGE_STANDARD = "large_standard"
    LARGE_QUICK = "large_quick"
    LARGE_POINTS = "large_points"

    @property
    def preset(self) -> Preset:
        return Preset(self.removeprefix("large_"))

    @property
    def is_large(self) -> bool:
        return self.startswith("large_")

    @property
    def file(self) -> str:
        return f"{self}.npz"


def network_of(match: Match) -> NetworkName:
    rules, is_large = match.rules, match.rules.arms > 4
    if rules.arm_length == 5 and not is_large:
        return NetworkName.BEADS
    if horizon.is_in_sight(match):
        return NetworkName.LARGE_POINTS if is_large else NetworkName.POINTS
    if rules.capture_to_go_home and rules.pieces_to_win == 1:
        return NetworkName.LARGE_QUICK if is_large else NetworkName.QUICK
    return NetworkName.LARGE_STANDARD if is_large else NetworkName.STANDARD


def inputs_file(board: Board) -> str:
    """It has the tables that turn a position on that board into rows of a network."""
    return f"inputs_{board.arms}x{board.arm_length}.npz"
