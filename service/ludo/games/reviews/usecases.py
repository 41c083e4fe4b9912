from functools import cache

from ludo.child_process import ChildProcess
from ludo.context import Context
from ludo.game.game import LONGEST_LOG
from ludo.games import costs
from ludo.games.model import HostedGame
from ludo.games.storage import reading, reviews
from ludo.pictures.chart import draw_chart
from ludo.pictures.font import Fonts, load_fonts
from ludo.pictures.png import render
from ludo.pictures.scene import Scene, scene_of
from ludo.pictures.typesetting import font_files
from ludo.review.model import Review, unpack
from ludo.review.reviewing import require_reviewable
from ludo.store import codec


def reviewable_game(context: Context, game_id: str) -> HostedGame:
    hosted = reading.read(context.services.database, game_id).hosted
    require_reviewable(hosted.game)
    return hosted


def get_review(context: Context, hosted: HostedGame) -> Review:
    costs.charge_for_review(context, hosted.game, is_kept=True)
    kept = reviews.read(context.services.database, hosted.game.id)
    return unpack(kept or _work_out(context, hosted))


def svg(context: Context, hosted: HostedGame, size: int) -> bytes:
    return draw_chart(_scene(hosted, None), get_review(context, hosted), size).encode()


def png(context: Context, hosted: HostedGame, size: int) -> bytes:
    costs.charge_for_png(context, size)
    scene = _scene(hosted, load_fonts(context.services.settings.font_files))
    return render(draw_chart(scene, get_review(context, hosted), size), font_files(scene))


def _scene(hosted: HostedGame, png_fonts: Fonts | None) -> Scene:
    return scene_of(hosted.game, (), hosted.name_at, png_fonts, hosted.disqualified)


def _work_out(context: Context, hosted: HostedGame) -> bytes:
    database, game_id = context.services.database, hosted.game.id
    with _reviewer().turn() as ask:
        # A game's players ask together when it ends, and only the first need pay.
        if kept := reviews.read(database, game_id):
            return kept
        costs.charge_for_review(context, hosted.game, is_kept=False)
        hosted, _, log, _ = reading.read(database, game_id, limit=LONGEST_LOG)
        require_reviewable(hosted.game)  # a failover may have undone its end
        packed = ask(codec.encode((hosted.game, log)))
        reviews.keep(database, hosted, packed)
    return packed


@cache
def _reviewer() -> ChildProcess:
    when_busy = "Too many games are being reviewed. Try again shortly."
    return ChildProcess("ludo.review.reviewer", when_busy)
