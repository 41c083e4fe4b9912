"""A test game's rolls and moves meet its pending faults, each once and in order."""

import dataclasses

from msgspec.structs import replace

from ludo.context import Context
from ludo.game.commands import Command
from ludo.game.faults import Fault
from ludo.games.advancing import advance
from ludo.games.model import HostedGame
from ludo.games.transaction import GameResult, GameTransaction, transact


class FaultMet(Exception):
    """The fault has been taken off the game, and is for the HTTP layer to act out."""

    def __init__(self, fault: Fault, result: GameResult) -> None:
        self.fault = fault
        self.result = result  # the reply, if the fault lets one be sent


def meet(tx: GameTransaction, hosted: HostedGame, command: Command) -> FaultMet:
    """Commits the action with its fault, so that neither can happen without the other."""
    after, events = advance(hosted, command, hosted.time(tx.now))  # a refusal meets no fault
    fault = hosted.faults[0]
    if fault.refuses:
        after, events = hosted, []
    result = tx.stage(hosted, replace(after, faults=hosted.faults[1:]), events)
    tx.commit(None if fault.refuses else result.receipt)
    return FaultMet(fault, result)


def meet_if_repeated(context: Context, result: GameResult) -> GameResult:
    """A retry is no safer on a real network than the first try was."""

    def change(tx: GameTransaction) -> GameResult:
        if not (hosted := tx.game()).faults:
            return result
        tx.stage(hosted, replace(hosted, faults=hosted.faults[1:]))
        tx.commit()
        raise FaultMet(hosted.faults[0], result)

    if not (result.replayed and result.value.faults):
        return result
    without_key = dataclasses.replace(context, idempotency_key=None)
    return transact(without_key, result.value.game.id, change)
