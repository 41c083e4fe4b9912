"""Pictures of a game, which anyone who knows its id may have."""

from ludo.game.game import Game
from ludo.usecases import limits, watching
from ludo.usecases.call import Call
from ludo.usecases.limits import Limit
from ludo.views.picture.drawing import draw
from ludo.views.picture.png import shared_renderer
from ludo.views.picture.scene import RECENT_EVENTS, Scene, scene_of

PIXELS_A_UNIT = 200 * 200
USUALLY_ENOUGH = 16  # events, to find the last move


def svg(call: Call, game: Game, size: int) -> bytes:
    return draw(_scene(call, game, bundled_font_only=False), size).encode()


def png(call: Call, game: Game, size: int) -> bytes:
    limits.charge(call, Limit.COSTLY, size * size // PIXELS_A_UNIT)
    return shared_renderer().render(draw(_scene(call, game, bundled_font_only=True), size))


def _scene(call: Call, game: Game, bundled_font_only: bool) -> Scene:
    for most in (USUALLY_ENOUGH, RECENT_EVENTS):
        count = min(game.version, most)
        recent = watching.get_events(call, game.id, game.version - count, count).events
        scene = scene_of(game, recent, bundled_font_only)
        if (scene.moved and scene.rolled) or count == game.version:
            break
    return scene
