from itertools import pairwise
from random import Random

import pytest
from bidi import get_display

from ludo.pictures.direction import characters_from_the_left, isolated, runs_from_the_left
from ludo.pictures.font import MAIN_FILE, load_fonts
from ludo.pictures.runs import width
from ludo.pictures.scene import scene_of
from ludo.pictures.typesetting import font_files
from tests.pictures.reading import Picture
from tests.pictures.scenes import THAI_FONT, named, showcase, svg_of

FONTS = load_fonts()


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("Asha आशा লতা", ["Asha ", "आशा", " ", "লতা"]),
        ("\u2068علی خان\u2069 to roll", ["خان", " ", "علی", " to roll"]),
        ("\u2068علی Ali आशा…\u2069 wins!", ["…", "Ali ", "आशा", " ", "علی", " wins!"]),
        ("\u2068Ali علی خان\u2069", ["Ali ", "خان", " ", "علی"]),
        ("\u2068علی\u2069 and \u2068خان\u2069", ["علی", " and ", "خان"]),
        ("\u2068علی 12\u2069", ["12", " ", "علی"]),
        ("\u2068Ali علی 12\u2069", ["Ali 12", " ", "علی"]),
        ("\u2068علی Ali (B)\u2069", ["Ali (B)", " ", "علی"]),
        ("\u2068عَلِی 1.5\u2069", ["1.5", " ", "عَلِی"]),
        ("\u2068عائشہ\u2069", ["عائشہ"]),  # the main font has all but its last letter
    ],
)
def test_runs_stand_in_reading_order(line, from_the_left):
    assert [run for _, run, _ in runs_from_the_left(line, FONTS)] == from_the_left


def test_labelling_the_characters_does_not_change_their_order_or_direction():
    random, mirror = Random(1), str.maketrans("()[]", ")(][")
    for _ in range(2000):
        one, other = ("".join(random.choices("abאבعل12١٢ .,-%$()[]!…", k=12)) for _ in range(2))
        line = f"{isolated(one)} and {isolated(other)} win"
        expected = get_display(line, base_dir="L").replace("\u2068", "").replace("\u2069", "")
        placed = characters_from_the_left(line)
        assert "".join(c.translate(mirror) if leftward else c for c, leftward in placed) == expected


def test_a_names_runs_follow_on_each_other_about_the_middle_of_its_yard():
    label = Picture(svg_of(named("<b> आशा லதா"), FONTS)).marked("seat")["red"][0]
    texts = label.findall(".//{*}text")
    assert [(run.text, run.get("font-family")) for run in texts] == [
        ("<b> ", '"DejaVu Sans"'),
        ("आशा", '"Noto Sans Devanagari"'),
        (" ", '"DejaVu Sans"'),
        ("லதா", '"Noto Sans Tamil"'),
    ]
    lefts = [float(run.get("x")) for run in texts]
    widths = [width(run.text, FONTS) * float(run.get("font-size")) for run in texts]
    assert [b - a for a, b in pairwise([*lefts, -lefts[0]])] == pytest.approx(widths, abs=0.02)


def test_an_svg_leaves_a_name_whole_for_its_viewer():
    assert Picture(svg_of(named("Asha आशा"))).labels("red")[0] == "Asha आशा"


def test_a_picture_loads_only_the_fonts_that_it_needs():
    def files(game):
        return font_files(scene_of(game.game, game.log, game.name_at, load_fonts((THAI_FONT,))))

    assert files(showcase()) == [MAIN_FILE]
    assert files(named("Som สม")) == [MAIN_FILE, THAI_FONT]
