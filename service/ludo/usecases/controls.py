"""The host's controls over a test game."""

from collections.abc import Sequence

from msgspec.structs import replace

from ludo.game.dice import MAX_PENDING
from ludo.game.refusals import Invalid
from ludo.store.games import Loaded
from ludo.usecases import access, ledger
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome, Update


def add_dice(
    call: Call, game_id: str, dice: Sequence[int], expected_version: int | None = None
) -> Outcome:
    def plan(loaded: Loaded) -> Update:
        hosted = ledger.existing(loaded)
        access.require_test_controls(hosted.game, access.authenticate(call, hosted))
        ledger.require_version(hosted, expected_version)
        hosted.game.require_not_over()
        extended = hosted.dice.extended(hosted.game.rolls, dice)
        if (pending := len(extended.script)) > MAX_PENDING:
            detail = (
                f"That makes {pending} dice pending, and the most is {MAX_PENDING}. Play on first."
            )
            raise Invalid("#/dice", detail)
        return Update(replace(hosted, dice=extended))

    return ledger.transact(call, game_id, plan)
