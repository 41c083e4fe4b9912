"""Each colour's paints, and the shape that tells it apart without them."""

from typing import NamedTuple

from ludo.engine.color import Color

NIGHT = "#1b2236"
SPENT = "#2c3550"
WHITE = "#fff"
PAPER = "#fffdf8"
RULING = "#d9d4c7"
MIST = "#b4bdd4"
SLATE = "#7d869c"
GLOW = "#fff3a8"


class Style(NamedTuple):
    main: str
    dark: str
    light: str
    pale: str
    on_night: str  # for a thin line on the dark background
    ink: str  # for text on `main`
    shape: str  # a path about 30 across, around the origin


CIRCLE = "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0z"
SQUARE = "M-10-14h20q4 0 4 4v20q0 4-4 4h-20q-4 0-4-4v-20q0-4 4-4z"
DIAMOND = "M-3-16q3-3 6 0l13 13q3 3 0 6l-13 13q-3 3-6 0l-13-13q-3-3 0-6z"
SHIELD = "M0-16l14 4v11q0 12-14 18q-14-6-14-18v-11z"
PENTAGON = "M0-17.5l17 12.4l-6.5 20h-21l-6.5-20z"
CROSS = "M-9-17h18v8h8v18h-8v8h-18v-8h-8v-18h8z"

STYLES = {
    Color.RED: Style("#dc3545", "#8f1725", "#f5a3a8", "#fde9e9", "#ff6672", WHITE, CIRCLE),
    Color.GREEN: Style("#17935a", "#0a5533", "#8fd6af", "#e3f5ea", "#2fbf7f", WHITE, SQUARE),
    Color.YELLOW: Style("#fbc02d", "#946500", "#fde293", "#fff6d9", "#fbc02d", NIGHT, DIAMOND),
    Color.BLUE: Style("#2673dd", "#123f85", "#9fc4f6", "#e6f0fd", "#5c9dff", WHITE, SHIELD),
    # Far darker than blue, and between red and yellow in lightness, for those who confuse the hues.
    Color.PURPLE: Style("#702082", "#41104d", "#cfa3dc", "#f4e8f8", "#e9c4ff", WHITE, PENTAGON),
    Color.ORANGE: Style("#f07818", "#8f4200", "#fcc48c", "#ffeedd", "#f07818", NIGHT, CROSS),
}
