import pytest

from tests.engine.random_play import REFERENCES, compare

GAMES = 600
# Standard errors. A sound engine fails one of the 14 figures for about one seed in a thousand.
# It comes to under 3% of the mean rolls, but 7 to 8 points of a seat's share of the wins.
TOLERANCE = 4


@pytest.mark.parametrize("name", REFERENCES)
def test_random_play_matches_the_reference_figures(name):
    rows = compare(REFERENCES[name], GAMES)
    assert [row for row in rows if abs(row.errors_off) > TOLERANCE] == []
