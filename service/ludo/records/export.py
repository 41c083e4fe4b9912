"""A game as one self-contained document. It holds nothing that a watcher may not see."""

from collections.abc import Sequence

from ludo.engine.rules import STANDARD, Preset
from ludo.game.events import DieEvent, Event, GameCreated, SeatJoined
from ludo.game.options import Options
from ludo.games.model import HostedGame
from ludo.games.views import dice_json
from ludo.schemas.events import events_json
from ludo.schemas.json import Json, present
from ludo.schemas.options import play_options_json
from ludo.schemas.rules import rules_json

FORMAT = "ludo-record"
# Raise this in any release whose records the one before could not replay, and read all older ones.
FORMAT_VERSION = 2
# What version 1 has and lacks. A later option is written only if the game uses it.
FIRST_OPTIONS = ("auto_move", "bot_delay_ms", "clock")
FIRST_PRESETS = (Preset.STANDARD, Preset.BEADS)
LATER_RULES = ("start_pieces", "capture_to_go_home", "captured_to", "rounds", "partner_plays_on")


def record_json(hosted: HostedGame, log: Sequence[Event]) -> Json:
    created, game = log[0], hosted.game
    assert isinstance(created, GameCreated)
    usual = play_options_json(Options())
    options = {
        name: value
        for name, value in play_options_json(game.options).items()
        if name in FIRST_OPTIONS or value != usual.get(name)
    }
    rules, is_first_rules = rules_json(created.rules), _are_first_rules(created)
    return present(
        format=FORMAT,
        format_version=1
        if is_first_rules and _fits_version_1(options, created, log)
        else FORMAT_VERSION,
        game_id=game.id,
        version=game.version,
        is_test=game.options.is_test,
        rules={name: rules[name] for name in rules if not (is_first_rules and name in LATER_RULES)},
        **options,
        seats=[
            present(
                color=s.color, kind=s.kind, name=s.name, level=s.level, invited=s.invited or None
            )
            for s in created.seats
        ],
        position={seat.color: created.position.of(seat.color) for seat in created.seats},
        custom_position=created.skips_opening,
        home_open=created.opened or None,
        dice=dice_json(hosted) | present(scripted=_scripted_rolls(log) or None),
        events=events_json(log, 1),
    )


def _are_first_rules(created: GameCreated) -> bool:
    usual = (getattr(created.rules, name) == getattr(STANDARD, name) for name in LATER_RULES)
    return created.rules.preset in FIRST_PRESETS and all(usual)


def _fits_version_1(options: Json, created: GameCreated, log: Sequence[Event]) -> bool:
    """So that programs made for it can still read any game that uses nothing newer."""
    unnamed = [seat.color for seat in created.seats if seat.invited and not seat.name]
    joins = (event for event in log if isinstance(event, SeatJoined))
    return (
        options.keys() <= set(FIRST_OPTIONS)
        and "no_show" not in options.get("clock", ())
        and not (unnamed and any(join.color in unnamed and join.seat.name for join in joins))
    )


def _scripted_rolls(log: Sequence[Event]) -> list[Json]:
    """Runs of roll numbers."""
    runs: list[Json] = []
    for number, roll in enumerate((event for event in log if isinstance(event, DieEvent)), 1):
        if roll.scripted and runs and runs[-1]["last"] == number - 1:
            runs[-1]["last"] = number
        elif roll.scripted:
            runs.append({"first": number, "last": number})
    return runs
