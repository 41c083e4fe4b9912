import re
import signal
from contextlib import closing

import pytest

from ludo.errors import Code, Refusal
from ludo.pictures import png
from ludo.pictures.drawing import draw
from ludo.pictures.font import MAIN_FILE, load_fonts
from ludo.pictures.scene import scene_of
from ludo.pictures.typesetting import font_files
from tests.pictures.reading import png_size
from tests.pictures.scenes import named, showcase, svg_of

SVG = svg_of(showcase())
FILES = [MAIN_FILE]


@pytest.fixture
def own():
    with closing(png.Renderer()) as own:
        yield own


def test_text_is_drawn_with_the_bundled_font(own):
    picture = own.render(SVG, FILES)
    assert png_size(picture) == (640, 740)
    assert own.render(SVG.replace("Dana", "Dina"), FILES) != picture


def test_a_right_to_left_name_gets_no_boxes_for_its_marks_of_direction(own):
    svg = svg_of(named("שרה"), load_fonts())
    unmarked, count = re.subn("[\u2068\u2069\u200f]", "", svg)
    assert count
    assert own.render(svg, FILES) == own.render(unmarked, FILES)


def drawn(renderer, name):
    game = named(name)
    scene = scene_of(game.game, game.log, game.name_at, load_fonts())
    return renderer.render(draw(scene, 320), font_files(scene))


@pytest.mark.parametrize("letter", "कকਕકକகకಕകකہڄښᱥꯃދ")
def test_a_letter_is_drawn_as_itself_and_not_as_a_box(own, letter):
    game = named(letter)
    scene = scene_of(game.game, game.log, game.name_at, load_fonts())
    assert scene.names["red"] == letter
    assert own.render(draw(scene), font_files(scene)) != own.render(draw(scene), FILES)


@pytest.mark.parametrize("before", ["", "Al ", "Al", "ক", "שר"])
@pytest.mark.parametrize(("first", "second"), [("क्", "ष"), ("ಕ್", "ಷ"), ("ہ", "ے")])
def test_letters_join_whatever_comes_before_them(own, before, first, second):
    kept_apart = drawn(own, f"{before}{first}\N{ZERO WIDTH NON-JOINER}{second}")
    assert drawn(own, before + first + second) != kept_apart


def test_many_scripts_in_one_name_are_drawn(own):
    assert png_size(drawn(own, "Asha क्षत्रिय லக்ஷ்மி ہے")) == (320, 370)


def test_a_child_that_has_left_is_replaced(own):
    picture = own.render(SVG, FILES)
    own.child.send_signal(signal.SIGALRM)  # as when it has been idle
    assert own.child.wait(10) == -signal.SIGALRM
    assert own.render(SVG, FILES) == picture


def test_a_child_leaves_with_its_worker(own):
    own.render(SVG, FILES)
    own.child.stdin.close()
    assert own.child.wait(10) == 0


def test_a_failure_does_not_spoil_the_next_picture(own):
    with pytest.raises(EOFError, match="renderer ended"):
        own.render("<svg", FILES)
    assert png_size(own.render(SVG, FILES)) == (640, 740)


def test_a_caller_waits_only_so_long_for_its_turn(own, monkeypatch):
    monkeypatch.setattr(png, "LONGEST_WAIT_SECONDS", 0.01)
    with own.lock, pytest.raises(Refusal, match="Too many PNGs") as refusal:
        own.render(SVG, FILES)
    assert refusal.value.code is Code.UNAVAILABLE
