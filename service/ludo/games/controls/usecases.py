from collections.abc import Sequence

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game import timing
from ludo.game.commands import Proceed
from ludo.game.decide import decide
from ludo.game.dice import MAX_PENDING
from ludo.game.events import Event
from ludo.game.faults import MAX_PENDING_FAULTS, Fault
from ludo.games import costs
from ludo.games.access import Access
from ludo.games.model import HostedGame
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.pacing import Pacer
from ludo.store import limits
from ludo.store.limits import Limit

EVENTS_A_CHARGE, EVENTS_A_UNIT = 100, 20  # of those that advancing a clock brings about


def add_dice(
    context: Context, game_id: str, dice: Sequence[int], expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        hosted = _controlled(tx, expected_version)
        if not dice:
            return tx.apply(hosted, Proceed())
        rolls = hosted.game.rolls
        extended = hosted.dice.extended(rolls, dice)
        if (pending := len(extended.script)) > MAX_PENDING:
            detail = f"That makes {pending} dice pending; the most is {MAX_PENDING}. Play on first."
            raise Invalid("#/dice", detail)
        costs.charge_for_script(context, dice)
        if timing.playable_turn(hosted.game, hosted.dice) is None:
            extended = replace(extended, refilled_at=hosted.time(tx.now))
        game, events = decide(hosted.game, extended, Proceed(), hosted.time(tx.now))
        return tx.save_game(hosted, replace(hosted.with_game(game), dice=extended), events)

    return transact(context, game_id, change)


def add_faults(
    context: Context, game_id: str, faults: Sequence[Fault], expected_version: int | None = None
) -> GameResult:
    def change(tx: GameTransaction) -> GameResult:
        hosted = _controlled(tx, expected_version, may_be_over=not faults)
        if (count := len(pending := (*hosted.faults, *faults))) > MAX_PENDING_FAULTS:
            detail = f"That makes {count} faults pending; the most is {MAX_PENDING_FAULTS}."
            raise Invalid("#/faults", f"{detail} Play on first.")
        if faults:  # each will cost a write, which no limit may then refuse
            limits.charge(context, Limit.COSTLY, len(faults))
        return tx.save_game(hosted, replace(hosted, faults=pending))

    return transact(context, game_id, change)


def advance_clock(
    context: Context, game_id: str, advance_seconds: float, expected_version: int | None = None
) -> GameResult:
    """All that falls due on the way happens, each thing at its own time."""

    def change(tx: GameTransaction) -> GameResult:
        hosted = _controlled(tx, expected_version)
        if hosted.manual_now is None:
            detail = 'This game runs on real time. Create one with "manual_clock": true in test.'
            raise Refusal(Code.FORBIDDEN, detail)
        game, now, pacer = hosted.game, hosted.manual_now, Pacer()
        target = now + round(advance_seconds * 1000)
        events: list[Event] = []
        paid_for = 0
        while (due := timing.due_at(game, hosted.dice)) is not None and due <= target:
            now = max(now, due)
            game, happened = decide(game, hosted.dice, Proceed(), now)
            events += happened
            pacer.make_way()
            # As it goes, and in every attempt, since the work is done even if the commit is lost.
            if len(events) - paid_for >= EVENTS_A_CHARGE:
                limits.charge(context, Limit.COSTLY, (len(events) - paid_for) // EVENTS_A_UNIT)
                paid_for, tx.writes.needs_room = len(events), True
        return tx.save_game(hosted, replace(hosted.with_game(game), manual_now=target), events)

    return transact(context, game_id, change)


def _controlled(
    tx: GameTransaction, expected_version: int | None, may_be_over: bool = False
) -> HostedGame:
    hosted = tx.game()
    Access(tx.context, hosted).require_test_controls()
    hosted.game.require_version(expected_version)
    if not may_be_over:
        hosted.game.require_not_over()
    return hosted
