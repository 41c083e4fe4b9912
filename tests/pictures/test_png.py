import signal
from contextlib import closing

import pytest

from ludo.errors import Code, Refusal
from ludo.pictures import png
from tests.pictures.reading import png_size
from tests.pictures.scenes import played, showcase, svg_of

SVG = svg_of(showcase())


@pytest.fixture
def own():
    with closing(png.Renderer()) as own:
        yield own


def test_text_is_drawn_with_the_bundled_font(own):
    picture = own.render(SVG)
    assert png_size(picture) == (640, 740)
    assert own.render(SVG.replace("Dana", "Dina")) != picture


def test_a_right_to_left_name_gets_no_boxes_for_its_isolating_marks(own):
    svg = svg_of(played({"blue": [-1] * 4, "red": [-1] * 4}, names=["Ben", "שרה"]), True)
    assert "\u2068" in svg
    assert own.render(svg) == own.render(svg.replace("\u2068", "").replace("\u2069", ""))


def test_a_child_that_has_left_is_replaced(own):
    picture = own.render(SVG)
    own.child.send_signal(signal.SIGALRM)  # as when it has been idle
    assert own.child.wait(10) == -signal.SIGALRM
    assert own.render(SVG) == picture


def test_a_child_leaves_with_its_worker(own):
    own.render(SVG)
    own.child.stdin.close()
    assert own.child.wait(10) == 0


def test_a_failure_does_not_spoil_the_next_picture(own):
    with pytest.raises(EOFError, match="renderer ended"):
        own.render("<svg")
    assert png_size(own.render(SVG)) == (640, 740)


def test_a_caller_waits_only_so_long_for_its_turn(own, monkeypatch):
    monkeypatch.setattr(png, "LONGEST_WAIT_SECONDS", 0.01)
    with own.lock, pytest.raises(Refusal, match="Too many PNGs") as refusal:
        own.render(SVG)
    assert refusal.value.code is Code.UNAVAILABLE
