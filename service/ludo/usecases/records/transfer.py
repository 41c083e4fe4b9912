"""Export and import."""

from msgspec.structs import replace

from ludo.game.commands import Proceed
from ludo.game.creation import Controls
from ludo.game.decide import Decision, decide
from ludo.game.dice import Dice, commitment_to
from ludo.game.game import LONGEST_LOG
from ludo.game.refusals import Invalid
from ludo.pacing import Pacer
from ludo.usecases import hosting, ledger
from ludo.usecases.call import Call
from ludo.usecases.hosting import Created, Opened
from ludo.usecases.records.record import BadRecord, Record
from ludo.usecases.records.replay import Replay
from ludo.views.json import Json
from ludo.views.record import record_json


def export(call: Call, game_id: str) -> Json:
    loaded = ledger.load(call.backend, game_id, limit=LONGEST_LOG)
    return record_json(ledger.existing(loaded), loaded.events)


def import_(
    call: Call, record: Record, until_version: int | None = None, controls: Controls = Controls()
) -> Created:
    """A new test game with the record's history, all of it dated now."""
    until = until_version or len(record.events)
    if until > len(record.events):
        raise Invalid("#/until_version", f"The record ends at event {len(record.events)}.")
    if until_version is None and until < record.version:
        detail = f"Cut short at event {until} of {record.version}. To fork it, send until_version."
        raise Invalid("#/record/events", detail)
    options = hosting.owned(call, replace(record.request.options, is_test=True))
    record = record._replace(request=record.request._replace(options=options))

    def open_game(game_id: str, dice: Dice, now: int) -> Opened:
        try:
            replay = Replay(record, game_id, commitment_to(dice.secret), now)
            pacer = Pacer()
            for _ in replay.run(until):
                pacer.make_way()
        except BadRecord as error:
            pointer = f"#/record/events/{error.seq - 1}" if error.seq else "#/record"
            raise Invalid(pointer, str(error)) from None
        game, log = replay.game, replay.log
        if game.rematch_id:  # that is the other game's, and this one may have its own
            game, log = replace(game, rematch_id=None, version=game.version - 1), log[:-1]
        dice = replace(dice, script_after=game.rolls)
        game, events = decide(game, dice, Proceed(), now)
        return Opened(Decision(game, log + events), dice, history=len(log))

    return hosting.host(call, controls, open_game)
