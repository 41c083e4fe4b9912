"""Who has a seat is kept beside the log, so no stored event ever has to change."""

import zlib

import pytest

from ludo.games.storage import reading
from ludo.store import codec
from tests.support.client import ALL_RIGHTS, ok
from tests.support.records import OPEN
from tests.support.stored import game_key, log_key

SHORT_GAME = {"rules": {"preset": "points"}, "test": {"seed": "roster"}}
STAGES = ["in play", "over", "packed"]


@pytest.fixture
def guest(parlour):
    parlour.set(players_may=ALL_RIGHTS)
    return parlour.api.sign_in(app_id=parlour.id, name="Zarina")


def game_with(guest, parlour, stage):
    """People come by each way that there is: with the game, by joining, and to leave again."""
    seats = [{"name": "Yusuf", "external_id": "ext-yusuf"}, OPEN, OPEN, OPEN]
    table = parlour.api.create(parlour.key, seats=seats, **SHORT_GAME)
    table.join(token=guest["token"])
    leaver = table.join(token=parlour.key, name="Xiomara", external_id="ext-xiomara")
    table.act("resign", leaver["seat_token"])
    table.act("start", parlour.key, open_seats="drop")
    table.step()
    if stage != "in play":
        table.play_out()
    if stage == "packed":
        parlour.api.wait(60)
    return table


def stored_log(table):
    """The list's entries, and then the packed log's columns."""
    client = table.api.redis.client
    packed = client.hget(game_key(table.id), "log")
    columns = [*map(zlib.decompress, codec.decode(list[bytes], packed))] if packed else []
    return client.lrange(log_key(table.id), 0, -1), columns


def roster(table):
    return reading.read(table.api.services.database, table.id).hosted.roster


@pytest.mark.parametrize("stage", STAGES)
def test_no_stored_event_holds_a_name_or_an_id(guest, parlour, stage):
    table = game_with(guest, parlour, stage)
    entries, columns = stored_log(table)
    assert (bool(entries), bool(columns)) == (stage != "packed", stage == "packed")
    log = b"".join(entries + columns)
    assert table.id.encode() in log  # so it does show the text that it holds
    words = {word for p in roster(table) for word in (p.name, p.player_id, p.external_id) if word}
    assert len(words) == 8
    assert [word for word in words if word.encode() in log] == []
    assert all(name in str(table.events()) for name in ("Zarina", "Xiomara"))


@pytest.mark.parametrize("stage", STAGES)
def test_a_deletion_changes_the_roster_and_no_stored_event(guest, parlour, stage):
    table, api = game_with(guest, parlour, stage), parlour.api
    entries, columns = stored_log(table)
    assert api.delete("/v1/players/me", guest["token"]).status_code == 204
    later_entries, later_columns = stored_log(table)
    assert (later_entries[: len(entries)], later_columns) == (entries, columns)
    assert (later_entries != entries) == (stage == "in play")  # where they resign
    state = b"".join(api.redis.client.hvals(game_key(table.id))).decode("latin-1")
    for place in (state, str(table.events())):
        assert "Xiomara" in place
        assert [word for word in ("Zarina", guest["id"]) if word in place] == []


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("external_id", ["ext-new", "ext-xiomara"])
def test_a_link_changes_the_roster_and_no_stored_event(guest, parlour, stage, external_id):
    table = game_with(guest, parlour, stage)
    log, before = stored_log(table), roster(table)
    link = {"external_id": external_id}
    ok(parlour.api.post(f"/v1/players/{guest['id']}/link", link, parlour.key))
    assert stored_log(table) == log
    # A game that is over only follows a merge, such as that of the player whom the app had seated.
    assert (roster(table) != before) == (stage == "in play" or external_id == "ext-xiomara")
