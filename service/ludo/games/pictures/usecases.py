from ludo.context import Context
from ludo.games import costs, watching
from ludo.games.model import HostedGame
from ludo.pictures.drawing import draw
from ludo.pictures.font import Fonts, load_fonts
from ludo.pictures.png import render
from ludo.pictures.scene import RECENT_EVENTS, Scene, scene_of
from ludo.pictures.typesetting import font_files

USUALLY_ENOUGH = 16  # events, to find the last move


def svg(context: Context, hosted: HostedGame, size: int) -> bytes:
    return draw(_scene(context, hosted, png_fonts=None), size).encode()


def png(context: Context, hosted: HostedGame, size: int) -> bytes:
    costs.charge_for_png(context, size)
    scene = _scene(context, hosted, load_fonts(context.services.settings.font_files))
    return render(draw(scene, size), font_files(scene))


def _scene(context: Context, hosted: HostedGame, png_fonts: Fonts | None) -> Scene:
    game = hosted.game
    for most in (USUALLY_ENOUGH, RECENT_EVENTS):
        count = min(game.version, most)
        recent = watching.get_events(context, game.id, game.version - count, count).events
        scene = scene_of(game, recent, hosted.name_at, png_fonts, hosted.disqualified)
        if (scene.moved and scene.rolled) or count == game.version:
            break
    return scene
