import re

import pytest

from ludo.pictures.drawing import draw
from ludo.pictures.font import MAIN_FILE, load_fonts
from ludo.pictures.png import render
from ludo.pictures.scene import scene_of
from ludo.pictures.typesetting import font_files
from tests.pictures.reading import png_size
from tests.pictures.scenes import named, showcase, svg_of

SVG = svg_of(showcase())
FILES = [MAIN_FILE]


def test_text_is_drawn_with_the_bundled_font():
    picture = render(SVG, FILES)
    assert png_size(picture) == (640, 740)
    assert render(SVG.replace("Dana", "Dina"), FILES) != picture


def test_a_right_to_left_name_gets_no_boxes_for_its_marks_of_direction():
    svg = svg_of(named("שרה"), load_fonts())
    unmarked, count = re.subn("[\u2068\u2069\u200f]", "", svg)
    assert count
    assert render(svg, FILES) == render(unmarked, FILES)


def drawn(name):
    game = named(name)
    scene = scene_of(game.game, game.log, game.name_at, load_fonts())
    return render(draw(scene, 320), font_files(scene))


@pytest.mark.parametrize("letter", "कকਕકକகకಕകකہڄښᱥꯃދ")
def test_a_letter_is_drawn_as_itself_and_not_as_a_box(letter):
    game = named(letter)
    scene = scene_of(game.game, game.log, game.name_at, load_fonts())
    assert scene.names["red"] == letter
    assert render(draw(scene), font_files(scene)) != render(draw(scene), FILES)


@pytest.mark.parametrize("before", ["", "Al ", "Al", "ক", "שר"])
@pytest.mark.parametrize(("first", "second"), [("क्", "ष"), ("ಕ್", "ಷ"), ("ہ", "ے")])
def test_letters_join_whatever_comes_before_them(before, first, second):
    kept_apart = drawn(f"{before}{first}\N{ZERO WIDTH NON-JOINER}{second}")
    assert drawn(before + first + second) != kept_apart


def test_many_scripts_in_one_name_are_drawn():
    assert png_size(drawn("Asha क्षत्रिय லக்ஷ்மி ہے")) == (320, 370)
