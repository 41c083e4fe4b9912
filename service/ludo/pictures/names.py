"""Makes any name fit to draw: on one line, visible, and within its room."""

import unicodedata
from itertools import accumulate, takewhile

import regex

from ludo.pictures.font import Fonts
from ludo.pictures.runs import TAKES_ROOM, WITH_MARKS, width

JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
NOT_IN_XML = "\ufffe\uffff"
MOST_MARKS = 3  # on one letter; more would climb over the board
# Drawn as nothing, though Unicode counts them as letters or symbols, or keeps them in reserve.
BLANK = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}--\p{Mark}--\p{Cf}]"
    r"\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}"
    r"\U00013441\U00013442]",  # the blanks among the hieroglyphs
    regex.VERSION1,
)
VISIBLE = regex.compile(r"[^ \p{Mark}\p{Cf}]")
# Unicode's own clusters end at a virama in Gurmukhi, Tamil, Kannada and Sinhala, mid-conjunct.
CLUSTER = regex.compile(r"(?:\X(?<=\p{Canonical_Combining_Class=Virama}\u200d?)(?=\p{L}))*\X")


def tidy(name: str) -> str:
    """Without control characters, changes of direction or towers of accents. Empty if invisible."""
    kept, marks = [], 0
    for character in BLANK.sub(" ", unicodedata.normalize("NFC", name)):
        kind = unicodedata.category(character)
        is_control = kind in ("Cc", "Cf", "Cs") or character in NOT_IN_XML
        if is_control and not character.isspace() and character not in JOINERS:
            continue
        marks = 0 if TAKES_ROOM.match(character) else marks + 1
        if marks <= MOST_MARKS:
            kept.append(character)
    tidied = " ".join("".join(kept).split())
    return tidied if VISIBLE.search(tidied) else ""


def in_fonts(name: str, fonts: Fonts) -> str:
    """Missing symbols are dropped and missing letters marked. Empty if most letters are missing."""
    # Mathematical, circled and full-width letters have plain equivalents.
    plain = tidy(
        "".join(c if fonts.first_with(c) else unicodedata.normalize("NFKC", c) for c in name)
    )
    letters = [character for character in plain if character.isalpha()]
    if 2 * sum(fonts.first_with(letter) is None for letter in letters) > len(letters):
        return ""
    # In a caption, a mark that opens a name sits on the space before it.
    return tidy("".join(_in_one_font(marked, fonts) for marked in WITH_MARKS.findall(f" {plain}")))


def shortened(words: str, ems: float, fonts: Fonts) -> str:
    if width(words, fonts) <= ems:
        return words
    longer_and_longer = (start.rstrip() + "…" for start in accumulate(CLUSTER.findall(words)))
    return ["…", *takewhile(lambda cut: width(cut, fonts) <= ems, longer_and_longer)][-1]


def _in_one_font(marked: str, fonts: Fonts) -> str:
    if font := fonts.first_with(marked[0]):
        return "".join(c for c in marked if font.has(c) or c in JOINERS)
    return "?" * marked[0].isalpha()
