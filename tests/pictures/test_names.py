import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo.pictures import names
from tests.pictures.reading import Picture
from tests.pictures.scenes import played, svg_of

AWKWARD = 'Wi &<]>"\x00\n\x85\u2028\u0301\u200d\u202e\u2067\ufe0f\uffff\ue000\u05e9\u0645王🦄﷽'


def drawn(name, bundled_font_only=False):
    game = played({"red": [-1] * 4, "blue": [-1] * 4}, names=[name])
    return Picture(svg_of(game, bundled_font_only))


@pytest.mark.parametrize(
    ("name", "in_svg", "in_png"),
    [
        ("</text><a b='\">&", "</text><a b='\">&", "</text><a b='\">&"),
        ("A\x00s\x1bh\uffffa\r\n\u2028B", "Asha B", "Asha B"),
        ("\u202eAsha\u2069", "Asha", "Asha"),
        (" \u200b\u200d ", "Red", "Red"),
        ("x" + "\u0301" * 60, "x\u0301\u0301\u0301", "x\u0301\u0301\u0301"),
        ("W" * 64, "W" * 11 + "…", "W" * 11 + "…"),
        ("مريم", "\u2068مريم\u2069", "\u2068مريم\u2069"),
        ("Даша", "Даша", "Даша"),
        ("आशा", "आशा", "Red"),
        ("Asha 王", "Asha 王", "Asha ?"),
        ("Zoë 🦄", "Zoë 🦄", "Zoë"),
    ],
)
def test_a_name_is_drawn_as_text(name, in_svg, in_png):
    assert drawn(name).labels("red")[0] == in_svg
    assert drawn(name, bundled_font_only=True).labels("red")[0] == in_png


@settings(max_examples=60)
@given(st.text(st.sampled_from(AWKWARD), max_size=64), st.booleans())
def test_any_name_leaves_one_well_formed_line_and_keeps_to_its_yard(name, bundled_font_only):
    svg = svg_of(played({"red": [-1] * 4, "blue": [-1] * 4}, names=[name]), bundled_font_only)
    label = Picture(svg).marked("seat")["red"].find(".//{*}text")
    assert len(svg.splitlines()) == 1
    assert 0 < names.width(label.text) * float(label.get("font-size")) <= 200.01
