"""A game whose log Redis has lost, in whole or in part, takes no action and says why."""

import pytest

from ludo.games.handlers import GAMES_A_RUN
from ludo.store.commit import Commit
from tests.support.client import ok, refused
from tests.support.games import duel
from tests.support.records import OPEN
from tests.support.stored import log_key


def evict(table):
    assert table.api.redis.client.delete(log_key(table.id))


def cut(table):
    assert table.api.redis.client.lpop(log_key(table.id))


@pytest.mark.parametrize("damage", [evict, cut])
def test_it_takes_no_action_shows_no_history_and_can_be_deleted(stopped, damage):
    table = duel(stopped)
    table.roll(key="kept")
    damage(table)
    for response in (
        table.send("move", piece=0),
        table.send("roll", key="kept"),
        *(table.send(action, table.host, color="red") for action in ("resign", "rematch")),
        table.send("abort", table.host),
        *(stopped.get(f"{table.path}/{part}") for part in ("record", "events", "board.svg")),
        stopped.get(f"{table.path}/stream", after=0),
        stopped.get(table.path, version=1),
    ):
        assert "log" in refused(response, "game_damaged")["detail"]
    assert table.fetch()["version"] == table.game["version"]
    assert stopped.delete(table.path, table.host).status_code == 204


def test_a_log_that_is_lost_during_a_request_is_not_begun_anew(stopped, intercept):
    table, send = duel(stopped), Commit.send

    def evict_and_send(commit, database):
        stopped.redis.client.delete(log_key(table.id))
        return send(commit, database)

    intercept(Commit, "send", evict_and_send)
    refused(table.send("roll"), "game_damaged")
    assert not stopped.redis.client.exists(log_key(table.id))


def test_its_clock_stops_and_it_still_expires(parlour, caplog):
    table = parlour.api.create(parlour.key, seats=2, clock={"seconds": 5}, test={})
    evict(table)
    parlour.api.wait(60)
    assert table.fetch()["version"] == table.game["version"]
    assert f"{table.id} is set aside for an hour. Its event log is not whole" in caplog.text
    parlour.api.wait(25 * 3600)
    assert parlour.api.redis.client.keys(f"*{table.id}") == []


def test_a_damaged_table_holds_up_no_pool(stopped):
    evict(first := stopped.seek())
    assert stopped.seek().id == stopped.seek().id != first.id


def test_a_result_is_recorded_although_the_log_has_gone_since(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    (table := parlour.match(asha, ben)).act("resign", ben["token"])
    evict(table)
    parlour.api.wait(10)
    assert parlour.results(asha)[0]["rating_change"] == 83


def test_damaged_games_hold_up_no_ban_and_keep_no_deleted_players_name(parlour):
    api, [asha] = parlour.api, parlour.players("Asha")
    whole = api.create(asha["token"], seats=[{}, OPEN])
    tables = [api.create(asha["token"], seats=2) for _ in range(GAMES_A_RUN)]
    for table in tables:
        evict(table)
    parlour.ban(asha)
    api.wait(10)
    assert whole.fetch()["seats"][0]["kind"] == "open"
    assert api.delete(f"/v1/players/{asha['id']}", parlour.key).status_code == 204
    api.wait(10)
    assert "Asha" not in str(ok(api.get("/v1/games", parlour.key)))
