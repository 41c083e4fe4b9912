from msgspec.structs import replace

from ludo.apps import policy
from ludo.context import Context
from ludo.errors import Invalid
from ludo.game.commands import Proceed
from ludo.game.creation import Controls
from ludo.game.decide import decide
from ludo.game.dice import commitment_to
from ludo.game.events import RematchCreated
from ludo.game.game import LONGEST_LOG
from ludo.games import costs, hosting
from ludo.games.hosting import Created
from ludo.games.model import Person
from ludo.games.storage import endings, reading
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.pacing import Pacer
from ludo.records.export import record_json
from ludo.records.record import BadRecord, Record
from ludo.records.replay import Replay
from ludo.schemas.json import Json
from ludo.store import limits
from ludo.store.limits import Limit


def export(context: Context, game_id: str) -> Json:
    database = context.services.database
    length = reading.read(database, game_id).hosted.game.version
    limits.charge(context, Limit.COSTLY, 5 + length // costs.EVENTS_A_UNIT)
    hosted, _, events, _ = reading.read(database, game_id, limit=LONGEST_LOG)
    endings.require_safe(context.services, hosted.game)
    return record_json(hosted.game, events, hosted.name_at, hosted.dice.secret)


def import_(
    context: Context,
    record: Record,
    until_version: int | None = None,
    controls: Controls = Controls(),
) -> Created:
    """A new test game with the record's history, all of it dated now."""
    until = until_version or len(record.events)
    if until > len(record.events):
        raise Invalid("#/until_version", f"The record ends at event {len(record.events)}.")
    if until_version is None and until < record.version:
        detail = f"Cut short at event {until} of {record.version}. To fork it, send until_version."
        raise Invalid("#/record/events", detail)
    options = replace(record.request.options, is_test=True, app_id=context.app_id)
    record = record._replace(request=record.request._replace(options=options))
    context.admit()
    policy.require_for_game(context, record.request)
    game_id = hosting.new_game_id(context)

    def change(tx: GameTransaction) -> GameResult:
        tx.charge_once(Limit.CREATING)
        fresh = hosting.new_dice(tx, controls)
        try:
            replay = Replay(record, game_id, commitment_to(fresh.secret), tx.now)
            pacer = Pacer()
            for _ in replay.run(until):
                pacer.make_way()
        except BadRecord as error:
            pointer = f"#/record/events/{error.seq - 1}" if error.seq else "#/record"
            raise Invalid(pointer, str(error)) from None
        game, log = replay.game, replay.log
        policy.require_for_names(context, replay.names)
        if game.rematch_id:  # that is the other game's, and this one may have its own
            log = [event for event in log if not isinstance(event, RematchCreated)]
            game = replace(game, rematch_id=None, version=len(log))
        dice = replace(fresh, script_after=game.rolls)
        game, events = decide(game, dice, Proceed(), tx.now)
        roster = [*map(Person, replay.names)]
        return hosting.save_new_game(tx, game, log + events, roster, dice, controls, len(log))

    return hosting.with_tokens(context, transact(context, game_id, change))
