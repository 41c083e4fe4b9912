"""Release 1.1.0 had two ids for a seat, and two sets of totals. Each person now has one player."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from click.testing import CliRunner

from ludo.cli import main
from ludo.migrations import running, status
from ludo.players import storage as players
from ludo.store.errors import Unreadable
from tests.migrations.dumping import feed_after, read_dump, restore
from tests.migrations.killing import migrate_with_kills
from tests.migrations.test_dumps import holds
from tests.support.client import Table, kinds, ok

KEPT = read_dump("players_1_1_0")
KEY, PLAYERS = KEPT["key"], KEPT["players"]


@pytest.fixture
def old(stopped):
    """A service at the time of the dump, which has yet to be migrated."""
    restore(stopped.redis.client, KEPT)
    stopped.now = KEPT["dumped_at"] * 1000 + 1000
    return stopped


def migrate(services):
    list(running.migrate(services, may_have_old_service=False))


def migrate_while_damaged(api, keys, field="state"):
    """They are repaired afterwards."""
    client = api.redis.client
    whole = {key: client.hget(key, field) for key in keys}
    for key in whole:
        client.hset(key, field, b"\xc1")
    migrate(api.services)
    for key, value in whole.items():
        client.hset(key, field, value)


def get(api, player, part=""):
    return ok(api.get(f"/v1/players/{player['id']}{part}", KEY))


def record_of(api, player):
    stats, results = get(api, player, "/stats"), get(api, player, "/results")["items"]
    opponents = [result["opponents"][0].get("name") for result in results]
    return stats["games_played"], stats["games_won"], sum(stats["dice"]), opponents


def rolls(api, game_id, color):
    events = ok(api.get(f"/v1/games/{game_id}/events"))["events"]
    return sum(event["type"] == "rolled" and event["color"] == color for event in events)


def check_everyone(api, after_seconds=0):
    assert holds(feed_after(api, KEY), KEPT["feed"])
    if after_seconds:
        api.wait(after_seconds)
    for read in KEPT["reads"]:
        assert holds(ok(api.get(**read["request"])), read["reply"]), read["request"]
    api.wait(60)
    first, second = (created["game"]["id"] for created in KEPT["games"][:2])
    never = api.sign_in(KEY, external_id="never")
    dice = rolls(api, first, "red") + rolls(api, second, "yellow")
    assert record_of(api, never) == (2, 1, dice, ["Mei", "Mei"])
    assert api.ids("/v1/games", never["token"]) == [second, first]
    assert record_of(api, api.sign_in(KEY, external_id="gone"))[:2] == (1, 1)
    late, pending = api.sign_in(KEY, external_id="late"), KEPT["pending"]
    assert record_of(api, late) == (1, 1, rolls(api, pending, "red"), ["Gus"])
    assert record_of(api, PLAYERS["guest"]) == (1, 0, rolls(api, pending, "yellow"), ["Lat"])
    assert api.sign_in(KEY, external_id="lin")["id"] == PLAYERS["linked"]["id"]
    assert len(api.ids("/v1/games", PLAYERS["linked"]["token"])) == 2
    assert [row["name"] for row in ok(api.get("/v1/ladders/s1", KEY))["items"]] == ["Rae", "Mei"]
    for game_id in KEPT["doomed"]:
        game = ok(api.get(f"/v1/games/{game_id}", KEY))
        assert (game["status"], game["seats"][0].keys() & {"name", "external_id"}) == (
            "finished",
            set(),
        )
    assert ok(api.get("/v1/players", KEY, external_id="zed"))["items"] == []


@pytest.mark.parametrize("seed", range(8))
def test_everyone_has_their_games_and_totals_once_however_often_it_is_killed(old, seed):
    migrate_with_kills(old.services, Random(seed), kills=3 * seed)
    check_everyone(old)


def test_several_migrations_at_once_come_to_the_same(old):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(migrate, [old.services] * 4))
    check_everyone(old)


def test_an_invitation_is_for_whoever_signs_in_with_its_id(old):
    migrate(old.services)
    table, invited = Table(old, KEPT["games"][-1]), old.sign_in(KEY, external_id="invited")
    assert table.fetch(KEY)["seats"][1]["player_id"] == invited["id"]
    assert ok(table.send("join", invited["token"]))["game"]["status"] == "active"


def test_a_guest_can_still_be_linked_to_an_id_that_was_only_seated(old):
    migrate(old.services)
    guest = old.sign_in(KEY)
    ok(old.post(f"/v1/players/{guest['id']}/link", {"external_id": "never"}, KEY))
    assert (record_of(old, guest)[:2], len(old.ids("/v1/games", guest["token"]))) == ((2, 1), 2)


def test_a_search_goes_on_and_is_the_players_only_one(old):
    migrate(old.services)
    table, token = Table(old, KEPT["search"]), PLAYERS["guest"]["token"]
    old.wait(2)
    assert old.seek(token, queue="a").id == table.id
    old.seek(token, queue="b")
    assert kinds(table.fetch()) == ["open", "open"]
    assert old.seek(PLAYERS["member"]["token"], queue="a").id == table.id


def test_a_score_that_has_only_the_hash_of_its_id_reaches_its_player(old):
    """Release 1.0.0 kept no career, so that is all that outlasts the games."""
    client = old.redis.client
    client.delete(*client.keys("*:career:*"), *client.keys("*:results:*"))
    migrate(old.services)
    table = old.create(KEY, seats=[{"external_id": "gone"}, {}])
    found = get(old, {"id": table.seat("red")["player_id"]})
    assert (found["external_id"], found["games_won"]) == ("gone", 1)
    assert old.sign_in(KEY, external_id="gone")["id"] == found["id"]


def test_a_player_who_cannot_be_read_has_everything_once_they_are_repaired(old):
    migrate_while_damaged(old, [players.ref(PLAYERS["member"]["id"]).key])
    migrate(old.services)
    check_everyone(old, after_seconds=2)  # once the placeholder that took their scores is merged
    assert old.sign_in(KEY, external_id="mei")["id"] == PLAYERS["member"]["id"]


def test_a_member_who_is_converted_late_takes_the_seats_that_had_only_their_external_id(old):
    migrate_while_damaged(old, [players.ref(PLAYERS["linked"]["id"]).key])
    migrate(old.services)
    old.wait(10)
    linked = old.sign_in(KEY, external_id="lin")
    assert (linked["id"], len(old.ids("/v1/games", linked["token"]))) == (
        PLAYERS["linked"]["id"],
        2,
    )


def test_a_damaged_result_or_score_stops_nothing(old):
    client = old.redis.client
    for key in client.keys("*:results:*"):
        client.lpush(key, b"\xc1")
    client.hset("ludo:{5}:score:player_05" + "a" * 24, "played", "many")
    migrate(old.services)
    check_everyone(old)


def test_a_member_who_signs_in_before_they_are_repaired_is_one_player_afterwards(old):
    client, member = old.redis.client, PLAYERS["linked"]
    state = client.hget(key := players.ref(member["id"]).key, "state")
    client.hset(key, "state", b"\xc1")
    migrate(old.services)
    meanwhile = old.sign_in(KEY, external_id="lin")
    table = old.create(meanwhile["token"], seats=[{}, {"kind": "open"}])
    client.hset(key, "state", state)
    migrate(old.services)
    old.wait(10)
    assert old.sign_in(KEY, external_id="lin")["id"] == get(old, meanwhile)["id"] == member["id"]
    games = old.ids("/v1/games", member["token"])
    assert (games[0], len(games)) == (table.id, 3)


def test_results_wait_for_a_career_that_cannot_be_read(old):
    client = old.redis.client
    migrate_while_damaged(old, client.keys("*:career:*"))
    said = CliRunner().invoke(main, ["migrate", "--redis-url", old.redis.url])
    assert "now converted" in said.output
    assert not client.keys("*:career:*")
    played, won, _, opponents = record_of(old, PLAYERS["member"])
    assert (played, won, opponents) == (5, 1, ["Gon", "Rae", "Lin", "Nev", "Nev"])


@pytest.mark.parametrize("field", ["format", "revision", "state"])
@pytest.mark.parametrize("kind", ["external-id", "player"])
def test_damage_to_what_it_has_written_does_not_hold_up_a_migration(old, kind, field):
    client = old.redis.client
    for what, _ in running.migrate(old.services, may_have_old_service=False):
        if what == "players":
            break
    migrate_while_damaged(old, client.keys(f"*:{kind}:*"), field)
    assert status.is_migrated(old.services.database)
    running.migrate_again(old.services)
    assert record_of(old, PLAYERS["member"])[:2] == (5, 1)


def test_a_repaired_member_whose_external_id_is_damaged_is_refused(old):
    client, key = old.redis.client, players.ref(PLAYERS["linked"]["id"]).key
    migrate_while_damaged(old, [key])
    for entry in client.keys("*:external-id:*"):
        client.hset(entry, "state", b"\xc1")
    with pytest.raises(Unreadable):
        old.services.database.migrate_key(key)


def test_a_player_whose_format_is_damaged_is_logged(old, caplog):
    old.redis.client.hset(key := players.ref(PLAYERS["member"]["id"]).key, "format", b"\xc1")
    migrate(old.services)
    assert key in caplog.text


def test_a_damaged_list_of_apps_keeps_nobodys_results_from_them(old):
    [key] = old.redis.client.keys("*:app-names")
    old.redis.client.hset(key, "state", b"\xc1")
    migrate(old.services)
    check_everyone(old)
