from msgspec import Struct


class Options(Struct, frozen=True, omit_defaults=True):
    """How a game is hosted, as against the rules that it is played by. Fixed at creation."""

    is_test: bool = False
    auto_move: bool = False
    metadata: dict[str, str] = {}
