import pytest

from tests.engine.random_play import REFERENCES, compare

MOST_GAMES, MOST_ROLLS = 400, 160_000  # so fewer of the longest games are played
# Standard errors. A sound engine fails one of the 56 figures for about one seed in 250.
# It comes to 1% to 6% of the mean rolls, and 9 to 10 points of a seat's share of the wins.
TOLERANCE = 4


@pytest.mark.parametrize("name", REFERENCES)
def test_random_play_matches_the_reference_figures(name):
    reference = REFERENCES[name]
    rows = compare(reference, min(MOST_GAMES, int(MOST_ROLLS / reference.mean_rolls)))
    assert [row for row in rows if abs(row.errors_off) > TOLERANCE] == []
