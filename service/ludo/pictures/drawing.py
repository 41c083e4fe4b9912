from ludo.pictures import font, wording
from ludo.pictures.board import draw_board
from ludo.pictures.caption import draw_caption
from ludo.pictures.last_move import draw_captures, draw_trail
from ludo.pictures.layout import HEIGHT, MARGIN, WIDTH, legend_height
from ludo.pictures.legend import draw_legend
from ludo.pictures.pieces import draw_pieces
from ludo.pictures.scene import Scene
from ludo.pictures.style import NIGHT
from ludo.pictures.svg import tag, title
from ludo.pictures.yards import draw_yards


def draw(scene: Scene, width: int = WIDTH) -> str:
    """An SVG document, `width` pixels wide."""
    match = scene.game.match
    height = HEIGHT + legend_height(match.rules.board)
    words = ["Ludo", wording.headline(scene), *wording.recent_play(scene), *wording.standing(scene)]
    return tag(
        "svg",
        title(" / ".join(words)),
        # Oversized, since the height is rounded to whole pixels.
        tag("rect", x=-2 * MARGIN, y=-2 * MARGIN, width="110%", height="110%", fill=NIGHT),
        draw_board(match.rules.board, match.rules.safe_squares, scene.closed),
        draw_yards(scene),
        draw_trail(scene),
        draw_pieces(scene),
        draw_captures(scene),
        draw_legend(scene),
        draw_caption(scene),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=round(width * height / WIDTH),
        viewBox=f"{-MARGIN} {-MARGIN} {WIDTH} {height}",
        role="img",
        font_family=font.FAMILIES,
        font_weight="bold",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
