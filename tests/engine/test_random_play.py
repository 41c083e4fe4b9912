import pytest

from tests.engine.random_play import REFERENCES, compare

GAMES = 400
# Standard errors. A sound engine fails one of the 28 figures for about one seed in 500.
# It comes to 1% to 6% of the mean rolls, and 9 to 10 points of a seat's share of the wins.
TOLERANCE = 4


@pytest.mark.parametrize("name", REFERENCES)
def test_random_play_matches_the_reference_figures(name):
    rows = compare(REFERENCES[name], GAMES)
    assert [row for row in rows if abs(row.errors_off) > TOLERANCE] == []
