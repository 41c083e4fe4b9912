import pytest

pytest.register_assert_rewrite("tests.web.console.staff")

from tests.web.console.staff import Staff  # noqa: E402


@pytest.fixture
def console(visit, key):
    """Opens a screen of the console, signed in with the test's key."""

    def open_at(place="", key=key, **options):
        staff = visit(kind=Staff, **options)
        staff.store("console", {"key": key, "appName": "Parlour"}, "sessionStorage")
        return staff.open(place)

    return open_at


@pytest.fixture
def start(live, key):
    """Starts a game of the app between players with these external ids."""

    def start_game(*external_ids, **settings):
        seats = [{"external_id": id_, "name": id_.title()} for id_ in external_ids]
        return live.create(key, seats=seats, **settings)

    return start_game


@pytest.fixture
def rated(start, key):
    """A game on the ladder `season`, which Asha won when Ben resigned."""
    table = start("asha", "ben", ladder="season", clock={"seconds": 600})
    table.act("resign", key, external_id="ben")
    return table
