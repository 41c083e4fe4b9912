"""From a request for a game to its first events."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.engine.position import ImpossiblePosition, opened_paths, set_up
from ludo.engine.rules import Rules
from ludo.errors import Code, Conflict, Invalid
from ludo.game import fold
from ludo.game.commands import Proceed
from ludo.game.decide import Decision, decide
from ludo.game.dice import Dice, commitment_to
from ludo.game.draft import Draft
from ludo.game.events import GameCreated
from ludo.game.options import Options
from ludo.game.seats import USUAL_SEATS, SeatRequest, arrange


class Controls(NamedTuple):
    """What a test game may fix in advance."""

    seed: str | None = None
    dice: Sequence[int] | None = None
    position: Mapping[Color, Sequence[int]] | None = None
    manual_clock: bool = False
    home_open: Sequence[Color] = ()


class GameRequest(NamedTuple):
    rules: Rules = Rules()
    seats: Sequence[SeatRequest] = (SeatRequest(),) * USUAL_SEATS
    options: Options = Options()
    controls: Controls = Controls()


def create(game_id: str, request: GameRequest, dice: Dice, now: int) -> Decision:
    draft = begin(game_id, request, commitment_to(dice.secret), dice, now)
    try:
        game, events = decide(draft.game, dice, Proceed(), now)
    except Conflict as conflict:
        if conflict.code is not Code.DICE_EXHAUSTED:
            raise
        detail = "Too few dice to settle the roll-off. Add more, or a seed, or a position."
        raise Invalid("#/test/dice", detail) from None
    return Decision(game, draft.events + events)


def begin(game_id: str, request: GameRequest, commitment: str, dice: Dice, now: int) -> Draft:
    """A game with just its first event."""
    seats = arrange(request.rules, request.seats)
    placed = request.controls.position
    try:
        position = set_up(request.rules, (seat.color for seat in seats), placed or {})
    except ImpossiblePosition as error:
        raise Invalid(f"#/test/position/{error.color}", str(error)) from None
    try:
        opened = opened_paths(request.rules, position, request.controls.home_open)
    except ImpossiblePosition as error:
        raise Invalid("#/test/home_open", str(error)) from None
    created = GameCreated(
        at=now,
        id=game_id,
        rules=request.rules,
        seats=seats,
        position=position,
        options=request.options,
        commitment=commitment,
        skips_opening=placed is not None,
        opened=opened,
    )
    draft = Draft(fold.begin(created), dice, now)
    draft.events.append(created)
    return draft
