from functools import partial

import pytest

from ludo.results.storage import ledgers, results
from ludo.settings import DAY
from ludo.store import messages
from tests.players.helpers import Gaps
from tests.support.client import new_app, ok, refused, types
from tests.support.parlour import RANKED, Parlour
from tests.support.racing import race
from tests.support.verifying import verify
from tests.support.waiting import wait_until

SHORT = {"rules": {"pieces": 1, "arm_length": 5}, "auto_move": True}


def void(parlour, table, key=None):
    return parlour.api.post(f"{table.path}/void", {}, parlour.key, key)


def careers(parlour, players):
    """All that a game adds to."""
    rows = [(row["name"], row["rating"], row["games"]) for row in parlour.ladder()]
    return rows, [parlour.stats(player) for player in players]


def lifetime(parlour, table):
    return parlour.api.redis.client.ttl(ledgers.ref(table.id).key)


@pytest.mark.parametrize("fate", ["kept", "deleted", "expired"])
@pytest.mark.parametrize("earlier_games", [0, 2])
def test_everything_is_as_it_was_before_the_game(parlour, fate, earlier_games):
    parlour.set(queues={"ranked": RANKED | SHORT | {"metadata": {"stake": "5"}}})
    api, players = parlour.api, parlour.players("Asha", "Ben")
    for _ in range(earlier_games):
        parlour.beat(*players)
    before = careers(parlour, players)
    (table := parlour.match(*players)).play_out()
    assert careers(parlour, players) != before
    if fate == "deleted":
        api.delete(table.path, parlour.key)
    api.wait(31 * DAY if fate == "expired" else 10)
    cursor = ok(api.get("/v1/events", parlour.key, cursor="now"))["next_cursor"]
    first = ok(void(parlour, table))
    api.wait(5)
    assert ok(void(parlour, table)) == first
    assert (careers(parlour, players), "game" in first) == (before, fate == "kept")
    for player in players:
        result = parlour.results(player)[0]
        assert (result["outcome"], result["won"], result["rating_change"]) == ("void", False, 0)
    if fate != "expired":  # where this service's time is too far ahead of the feed's
        [item] = ok(api.get("/v1/events", parlour.key, cursor=cursor))["items"]
        assert (item["type"], item["game_id"], item["ladder"]) == ("game_voided", table.id, "s1")
        assert [(r["external_id"], r["outcome"]) for r in item["results"]] == [
            ("ext-Asha", "void"),
            ("ext-Ben", "void"),
        ]
        assert item["seq"] > table.game["version"] + (fate == "deleted")
        assert ("metadata" in item) == (fate == "kept")


@pytest.mark.parametrize("rematch", ["before", "after"])
def test_the_game_its_record_and_its_picture_say_so(parlour, rematch):
    table = parlour.beat(*parlour.players("Asha", "Ben"))
    for step in ("before", "void", "after"):
        if step in ("void", rematch):
            ok(void(parlour, table) if step == "void" else table.send("rematch", parlour.key))
    game = table.fetch()
    assert (game["status"], game["is_rated"], game["winners"]) == ("finished", False, ["red"])
    assert (
        game["results"]
        == [{"color": c, "outcome": "void", "won": False} for c in table.tokens][::-1]
    )
    assert "The game was voided" in parlour.api.get(f"{table.path}/board.svg").text
    status, output = verify(table.record())
    assert (status, "voided" in output) == (0, True)
    fork = parlour.api.import_(table.record())
    assert (fork.game["results"], types(fork.events())[-1]) == (game["results"], "game_voided")


def test_only_a_finished_game_of_the_apps_own_can_be_voided(parlour):
    api, players = parlour.api, parlour.players("Asha", "Ben")
    table = parlour.match(*players)
    refused(void(parlour, table), "game_not_over")
    table.act("abort", parlour.key)
    refused(void(parlour, table), "game_not_active")
    other_key, table = new_app(api.redis.url)[1], parlour.beat(*players)
    refused(api.post(f"{table.path}/void", {}, other_key), "forbidden")
    api.delete(table.path, parlour.key)
    refused(api.post(f"{table.path}/void", {}, other_key), "not_found")
    assert parlour.ratings(*players) == [1083, 917]


def test_a_game_that_counted_for_nobody_is_voided_and_leaves_nothing_for_good(parlour):
    table = parlour.api.create(parlour.key, seats=2)
    table.act("resign")
    assert ok(void(parlour, table, "k"))["game"]["results"][0]["outcome"] == "void"
    assert void(parlour, table, "k").headers["Idempotent-Replayed"] == "true"
    assert lifetime(parlour, table) > 60 * DAY


def test_only_that_games_change_is_taken_back_and_a_ban_holds(parlour):
    asha, ben, cy = players = parlour.players("Asha", "Ben", "Cy")
    table = parlour.beat(asha, ben)
    parlour.beat(cy, asha)
    later, _, kept = parlour.ratings(*players)
    parlour.ban(asha)
    ok(void(parlour, table))
    assert parlour.ratings(*players) == [None, None, kept]
    parlour.ban(asha, False)
    assert parlour.ratings(asha) == [later - 83]


def test_a_ladder_that_was_begun_anew_is_left_alone(parlour):
    players = parlour.players("Asha", "Ben")
    table = parlour.beat(*players)
    parlour.api.delete("/v1/ladders/s1", parlour.key)
    parlour.beat(*players)
    ok(void(parlour, table))
    assert parlour.ratings(*players) == [1083, 917]
    assert parlour.stats(players[0])["games_won"] == 1


def test_a_ledger_lasts_while_any_player_has_the_result(parlour, monkeypatch):
    monkeypatch.setattr(results, "RESULTS_KEPT", 2)
    api, (asha, ben, cy) = parlour.api, parlour.players("Asha", "Ben", "Cy")
    table = parlour.beat(asha, ben)
    for _ in range(2):
        parlour.beat(cy, asha)
    assert (len(parlour.results(asha)), lifetime(parlour, table)) == (2, -1)
    api.delete("/v1/players/me", ben["token"])
    assert lifetime(parlour, table) > 60 * DAY
    [rating] = parlour.ratings(asha)
    ok(void(parlour, table))  # so playing on is no way to keep a gain
    assert (parlour.ratings(asha), parlour.stats(asha)["games_won"]) == ([rating - 83], 0)


def test_a_guest_gives_back_what_their_placeholder_had(parlour):
    api, guest = parlour.api, parlour.api.sign_in(parlour.key)
    table = api.create(parlour.key, seats=[{}, {"external_id": "81"}])
    table.act("resign")
    ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, parlour.key))
    assert parlour.stats(guest)["games_won"] == 1
    ok(void(parlour, table))
    assert (parlour.stats(guest)["games_won"], parlour.results(guest)[0]["outcome"]) == (0, "void")


def test_a_kill_at_any_commit_of_a_void_takes_each_part_back_once(stopped, intercept):
    gaps = Gaps(stopped, intercept)
    for parlour in gaps:
        players = parlour.players("Asha", "Ben")
        parlour.beat(*players)
        before, table = careers(parlour, players), parlour.beat(*players)
        gaps.run(partial(void, parlour, table), kills=True)
        ok(void(parlour, table))  # in case the first never took effect
        parlour.api.wait(10)
        assert (careers(parlour, players), len(parlour.feed("game_voided"))) == (before, 1)


@pytest.mark.parametrize("kills", [False, True], ids=["goes on", "is killed"])
def test_a_void_at_any_commit_of_the_recording_takes_all_of_it_back(stopped, intercept, kills):
    gaps = Gaps(stopped, intercept)
    for parlour in gaps:
        players = parlour.players("Asha", "Ben")
        parlour.beat(*players)
        before, table = careers(parlour, players), parlour.match(*players)
        gaps.run(partial(table.send, "resign"), partial(void, parlour, table), kills)
        table.send("resign", players[0]["token"])  # in case the first never took effect
        ok(void(parlour, table))
        parlour.api.wait(10)
        assert careers(parlour, players) == before


def test_a_void_before_the_recording_outlasts_the_games_deletion(parlour, intercept):
    players = parlour.players("Asha", "Ben")
    before = careers(parlour, players)
    intercept(messages, "try_now", lambda *_: None)
    table = parlour.beat(*players)
    ok(void(parlour, table))
    parlour.api.delete(table.path, parlour.key)
    parlour.api.wait(10)
    assert (careers(parlour, players), parlour.results(players[0])[0]["outcome"]) == (
        before,
        "void",
    )


def test_a_player_who_is_deleted_before_the_ledger_is_written_does_not_hold_it(parlour, intercept):
    players, fill_in = parlour.players("Asha", "Ben"), ledgers.fill_in

    def late(*arguments):
        for player in players:
            parlour.api.delete("/v1/players/me", player["token"])
        fill_in(*arguments)

    intercept(ledgers, "fill_in", late)
    assert lifetime(parlour, parlour.beat(*players)) > 0


def test_voids_that_race_take_back_once(two_services, redis_server):
    parlour = Parlour(two_services[0], redis_server.url)
    players = parlour.players("Asha", "Ben")
    tables = [parlour.seat(*players[::-1]) for _ in range(2)]
    for table in tables:
        table.act("resign")
    path = f"{tables[1].path}/void"
    assert (
        len(
            {
                ok(r)["voided_at"]
                for r in race(8, lambda n: two_services[n % 2].post(path, {}, parlour.key))
            }
        )
        == 1
    )
    wait_until(lambda: [parlour.stats(p)["games_played"] for p in players] == [1, 1])
    assert (parlour.ratings(*players), len(parlour.feed("game_voided"))) == ([1083, 917], 1)
