"""A caller's command to a game: who may give it, whether it is in time, and what comes of it."""

from collections.abc import Callable

from ludo.game import commands, timing
from ludo.game.commands import Command
from ludo.game.refusals import Code
from ludo.store.games import Loaded
from ludo.usecases import ledger
from ludo.usecases.access import Access
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome, Update


def act(
    call: Call,
    game_id: str,
    expected_version: int | None,
    command_for: Callable[[Access], Command],
) -> Outcome:
    """`command_for` checks that the caller may give the command."""
    too_late = False

    def plan(loaded: Loaded) -> Update | None:
        nonlocal too_late
        hosted = ledger.existing(loaded)
        game = hosted.game
        command = command_for(Access(call, hosted))
        if too_late:
            detail = "Time ran out before this arrived. Fetch the game to see what followed."
            raise game.conflict(Code.VERSION_CONFLICT, detail)
        if timing.is_overdue(game, hosted.dice, hosted.time(loaded.now)):
            # In a commit of its own, so that the timeout stands even if this request is refused.
            timeout = ledger.decided(hosted, commands.Proceed(), loaded.now)
            ledger.commit(call.backend, timeout, loaded.now)
            if isinstance(command, commands.Roll | commands.MovePiece):
                too_late = command.color in (None, game.match.current_turn.color)
            return None
        game.require_version(expected_version)
        return ledger.decided(hosted, command, loaded.now)

    return ledger.transact(call, game_id, plan)
