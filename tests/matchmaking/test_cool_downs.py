import pytest

from tests.support.client import ok, refused
from tests.support.parlour import RANKED

CLOCK = {"seconds": 10, "max_timeouts": 1}


@pytest.fixture
def players(parlour):
    teams = {"seat_count": 4, "rules": {"teams": True}, "ladder": "s1"}
    parlour.set(
        queues={"ranked": RANKED | {"clock": CLOCK}, "teams": teams, "fun": {"seat_count": 2}}
    )
    return parlour.players("Asha", "Ben")


def stay_away(parlour, players):
    """Asha, who is red and so begins."""
    table = parlour.match(*players)
    parlour.api.wait(10)
    assert table.fetch()["end_reason"] == "no_show"


def wait_for(parlour, player):
    """The seconds until they may search, which they then have not."""
    response = parlour.api.match(player["token"], queue="ranked")
    if response.is_success:
        ok(
            parlour.api.post(
                f"/v1/games/{response.json()['game']['id']}/leave", {}, player["token"]
            )
        )
        return 0
    assert refused(response, "rate_limited")["reason"] == "cooling_down"
    return int(response.headers["Retry-After"])


def test_three_no_shows_bring_a_cool_down(parlour, players):
    waits = []
    for _ in range(3):
        stay_away(parlour, players)
        waits.append([wait_for(parlour, player) for player in players])
    assert waits == [[0, 0], [0, 0], [300, 0]]
    parlour.api.wait(299.5)
    assert wait_for(parlour, players[0]) == 1
    parlour.api.wait(0.5)
    assert wait_for(parlour, players[0]) == 0


def test_it_doubles_when_it_recurs_until_ten_clean_games(parlour, players):
    waits = []
    for step in [*["away"] * 13, *["plays"] * 10, *["away"] * 3]:
        stay_away(parlour, players) if step == "away" else parlour.beat(*players)
        if wait := wait_for(parlour, players[0]):
            waits.append(wait)
            parlour.api.wait(wait)
    assert waits == [*(300 * 2**n for n in range(9)), 86_400, 86_400, 300]


@pytest.mark.parametrize(("clean_games", "wait"), [(7, 300), (8, 0)])
def test_only_the_last_ten_games_count(parlour, players, clean_games, wait):
    stay_away(parlour, players)
    for _ in range(clean_games):
        parlour.beat(*players[::-1])
    stay_away(parlour, players), stay_away(parlour, players)
    assert wait_for(parlour, players[0]) == wait


@pytest.mark.parametrize(
    ("ending", "wait"), [("resign", 300), ("bot", 300), ("resumed", 0), ("off the ladder", 0)]
)
def test_losses_on_time_count_too(parlour, players, ending, wait):
    clock = CLOCK | {"no_show": "play_on", "then": "resign" if ending == "resign" else "bot"}
    ladder = None if ending == "off the ladder" else "s1"
    for _ in range(3):
        table = parlour.seat(*players, clock=clock, ladder=ladder, bot_delay_ms=9000)
        parlour.api.wait(10)
        if ending == "resumed":
            table.act("resume", table.tokens["red"])
            table.act("resign", table.tokens["red"])
        elif ending != "resign":
            table.act("resign", table.tokens["yellow"])
    assert [wait_for(parlour, player) for player in players] == [wait, 0]


def test_it_covers_every_way_into_a_ladder_queue_and_no_other(parlour, players):
    api, (asha, ben) = parlour.api, players
    for _ in range(3):
        stay_away(parlour, players)
    party = api.seek(ben["token"], queue="teams", party_size=2)
    for response in (
        api.match(asha["token"], queue="teams"),
        api.match(parlour.key, queue="ranked", external_id="ext-Asha"),
        api.join(party.created["party_code"], asha["token"]),
    ):
        assert refused(response, "rate_limited")["reason"] == "cooling_down"
    assert api.seek(asha["token"], queue="fun").game["status"] == "waiting"
    assert parlour.seat(asha, ben).game["is_rated"]


def test_a_link_does_not_end_it(parlour, players):
    api, search = parlour.api, {"queue": "ranked", "external_id": "81"}
    for _ in range(3):
        api.seek(parlour.key, **search), parlour.match(players[1])
        api.wait(10)
    guest = api.sign_in(parlour.key)
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, parlour.key))
    assert wait_for(parlour, guest) == 300
