from ludo.context import Context
from ludo.games import watching
from ludo.games.model import HostedGame
from ludo.pictures.drawing import draw
from ludo.pictures.font import Fonts, load_fonts
from ludo.pictures.png import shared_renderer
from ludo.pictures.scene import RECENT_EVENTS, Scene, scene_of
from ludo.pictures.typesetting import font_files
from ludo.store import limits
from ludo.store.limits import Limit

PIXELS_A_UNIT = 200 * 200
USUALLY_ENOUGH = 16  # events, to find the last move


def svg(context: Context, hosted: HostedGame, size: int) -> bytes:
    return draw(_scene(context, hosted, png_fonts=None), size).encode()


def png(context: Context, hosted: HostedGame, size: int) -> bytes:
    limits.charge(context, Limit.COSTLY, size * size // PIXELS_A_UNIT, as_crowd=True)
    scene = _scene(context, hosted, load_fonts(context.services.settings.font_files))
    return shared_renderer().render(draw(scene, size), font_files(scene))


def _scene(context: Context, hosted: HostedGame, png_fonts: Fonts | None) -> Scene:
    game = hosted.game
    for most in (USUALLY_ENOUGH, RECENT_EVENTS):
        count = min(game.version, most)
        recent = watching.get_events(context, game.id, game.version - count, count).events
        scene = scene_of(game, recent, hosted.name_at, png_fonts, hosted.disqualified)
        if (scene.moved and scene.rolled) or count == game.version:
            break
    return scene
