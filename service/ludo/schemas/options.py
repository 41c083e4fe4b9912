from msgspec.structs import asdict

from ludo.game.options import Options
from ludo.schemas.json import Json, present


def play_options_json(options: Options) -> Json:
    return present(
        auto_move=options.auto_move,
        auto_roll=options.auto_roll,
        bot_delay_ms=options.bot_delay_ms,
        bot_level=options.bot_level,
        on_resign=options.on_resign,
        clock=options.clock and present(**asdict(options.clock)),
        time_limit_seconds=options.time_limit_seconds,
        start_by=options.start_by and asdict(options.start_by),
    )
