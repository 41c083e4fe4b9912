import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo.pictures import names
from ludo.pictures.font import load_fonts
from ludo.pictures.runs import width
from ludo.pictures.scene import scene_of
from tests.pictures.reading import Picture
from tests.pictures.scenes import THAI_FONT, named, svg_of

AWKWARD = (
    'Wi &<]>"\x00\n\x85\u2028\u0301\u200d\u202e\u2067\ufe0f\uffff\ue000\u05e9\u0645王🦄﷽क्िொ\u3164'
)
FONTS = load_fonts()


def shown(name, png_fonts=None):
    game = named(name)
    return scene_of(game.game, game.log, game.name_at, png_fonts).names["red"]


@pytest.mark.parametrize(
    ("name", "in_svg", "in_png"),
    [
        ("</text><a b='\">&", "</text><a b='\">&", "</text><a b='\">&"),
        ("A\x00s\x1bh\uffffa\r\n\u2028B", "Asha B", "Asha B"),
        ("\u202eAsha\u2069", "Asha", "Asha"),
        (" \u200b\u200d ", "Red", "Red"),
        ("x" + "\u0301" * 60, "x\u0301\u0301\u0301", "x\u0301\u0301\u0301"),
        ("مريم", "مريم", "مريم"),
        ("Даша", "Даша", "Даша"),
        ("आशा शर्मा", "आशा शर्मा", "आशा शर्मा"),
        ("ہے", "ہے", "ہے"),
        ("ශ්\u200dරී", "ශ්\u200dරී", "ශ්\u200dරී"),
        ("𝓐𝓼𝓱𝓪", "𝓐𝓼𝓱𝓪", "Asha"),
        ("Ⓐⓢⓗⓐ ²", "Ⓐⓢⓗⓐ ²", "Asha ²"),
        ("A\u3164\u2800B", "A B", "A B"),
        ("A\u093e", "A\u093e", "A"),
        ("\u093eA", "\u093eA", "A"),
        ("王小明", "王小明", "Red"),
        ("Asha 王", "Asha 王", "Asha ?"),
        ("Zoë 🦄", "Zoë 🦄", "Zoë"),
    ],
)
def test_a_name_is_drawn_as_text(name, in_svg, in_png):
    assert (shown(name), shown(name, FONTS)) == (in_svg, in_png)


def test_a_yard_shows_a_name_escaped_shortened_and_isolated():
    def label(name):
        return Picture(svg_of(named(name))).labels("red")[0]

    assert label("</text><a b='\">&") == "</text><a b='\">&"
    assert label("W" * 64) == "W" * 11 + "…"
    assert label("مريم") == "\u2068مريم\u2069"


@pytest.mark.parametrize(
    "name",
    [
        *"\u3164\u115f\u1160\uffa0\u2800\ufffc\U0001d159\U00013441",  # letters and symbols
        *"\u2060\u00ad\u180e\U000e0041\u2065\U000e0fff",  # format characters, and those in reserve
        *"\u0301\u034f\u093e\u17b4\u20dd\ufe0f",  # marks
        "\u3164\u200d\u3000\u2800\u0301",
    ],
    ids=ascii,
)
def test_an_invisible_name_gives_way_to_the_colour(name):
    for png_fonts in (None, FONTS):
        picture = Picture(svg_of(named(name), png_fonts))
        assert (picture.labels("red")[0], picture.headline) == ("Red", "Red to roll")


def test_the_operators_fonts_add_to_the_bundled_ones():
    assert shown("สมชาย", FONTS) == "Red"
    assert shown("สมชาย आशा", load_fonts((THAI_FONT,))) == "สมชาย आशा"


def test_a_conjunct_is_measured_as_it_is_drawn():
    assert width("क्ष", FONTS) < 0.7 * width("कष", FONTS)


@pytest.mark.parametrize(
    "cluster", ["क्ष्मी", "ন্দ্রো", "ਪ੍ਰੀ", "க்ஷி", "ಕ್ಷ್ಮೀ", "ශ්\u200dරී", "بَ", "👩\u200d🚀", "🇮🇳"]
)
def test_shortening_keeps_a_cluster_whole(cluster):
    for tenths in range(40, 80):
        kept = names.shortened(cluster * 30, tenths / 10, FONTS)
        assert kept.replace(cluster, "") == "…" != kept


@settings(max_examples=60)
@given(st.text(st.sampled_from(AWKWARD), max_size=64), st.sampled_from([None, FONTS]))
def test_any_name_leaves_one_well_formed_line_and_keeps_to_its_yard(name, png_fonts):
    svg = svg_of(named(name), png_fonts)
    label = Picture(svg).marked("seat")["red"][0].findall(".//{*}text")
    assert len(svg.splitlines()) == 1
    assert 0 < sum(width(run.text, FONTS) * float(run.get("font-size")) for run in label) <= 201
