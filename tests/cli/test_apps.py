import pytest
from click.testing import CliRunner

from ludo.cli import main
from ludo.store import cache
from tests.cli.helpers import ludo
from tests.support.client import Api, ok, refused
from tests.support.redis_server import free_port
from tests.support.service import Service
from tests.support.waiting import wait_until


@pytest.fixture
def apps(own_redis):
    def run(*args):
        arguments = ["apps", *args, "--redis-url", own_redis.url]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def rows(listing):
    return [line.split(maxsplit=4) for line in listing.splitlines()[1:]]


def test_an_apps_life(apps, make_api, own_redis, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS", 0.05)
    api = make_api(redis_url=own_redis.url)
    [key] = apps("create", "Zoë's bot").stdout.splitlines()
    [(app_id, status, guests, _, name)] = rows(apps("list").stdout)
    assert (status, guests, name) == ("active", "off", "Zoë's bot")
    table = api.create(key, seats=2)

    def stops_working(token):
        return wait_until(lambda: api.get("/v1/games", token).status_code == 401)

    apps("guests", name, "ON")
    guest = api.sign_in(app_id=app_id)["token"]
    apps("guests", app_id, "off")
    refused(api.post("/v1/players", {"app_id": app_id}), "forbidden")

    [second] = apps("rotate", name).stdout.splitlines()
    assert stops_working(key)
    assert (api.ids("/v1/games", second), api.ids("/v1/games", guest)) == ([table.id], [])

    assert apps("revoke", app_id).stdout == ""
    assert stops_working(second)
    assert stops_working(guest)
    assert rows(apps("list").stdout)[0][1] == "revoked"
    assert table.roll()

    [third] = apps("rotate", app_id).stdout.splitlines()
    assert (api.ids("/v1/games", third), api.ids("/v1/games", guest)) == ([table.id], [])


def test_a_mistake_gets_one_line_that_names_it(apps):
    apps("create", "taken")
    for args, cause in [
        (("create", "taken"), "already"),
        *((("create", name), "printable") for name in ("", " x", "a\nb", "x" * 65, "\udcff")),
        (("rotate", "nobody"), "'nobody'"),
        (("revoke", "nobody"), "'nobody'"),
        (("guests", "nobody", "on"), "'nobody'"),
    ]:
        result = apps(*args)
        assert (result.exit_code, result.stdout) == (1, "")
        *where, line = result.stderr.splitlines()
        expected = [] if cause == "printable" else ["Using the store"]  # a bad name opens none
        assert [text.partition(" in ")[0] for text in where] == expected
        assert line.startswith("Error: ")
        assert cause in line
    assert len(rows(apps("list").stdout)) == 1


def test_a_redis_that_is_down_gets_one_line():
    result = ludo("apps", "list", LUDO_REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert "Redis" in line


def test_it_works_without_a_service_and_beside_an_embedded_one(tmp_path):
    data = str(tmp_path / "data")
    [before] = ludo("apps", "create", "before", "--data-dir", data).stdout.splitlines()
    with Service("--data-dir", data) as service:
        created = ludo("apps", "create", "beside", "--guests", LUDO_DATA_DIR=data)
        for key in (before, created.stdout.strip()):
            assert ok(Api(service.url).get("/v1/games", key)) == {"items": []}
        service.stop()
    listed = rows(ludo("apps", "list", "--data-dir", data).stdout)
    assert [(row[4], row[2]) for row in listed] == [("before", "off"), ("beside", "on")]


def test_a_strict_apps_players_may_only_create_and_rename(apps, make_api, own_redis):
    key = apps("create", "strict", "--strict").stdout.strip()
    app = ok(make_api(redis_url=own_redis.url).get("/v1/app", key))
    assert app["players_may"] == ["create", "rename"]


def test_deleting_asks_first_and_names_what_will_go(own_redis, apps, without_loops, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS", 0)
    api, [key] = without_loops(own_redis), apps("create", "parlour").stdout.splitlines()
    api.create(key, seats=[{"external_id": "81"}, {}])
    api.create(key, seats=2).act("abort", key)

    def delete(answer):
        arguments = ["apps", "delete", "parlour", "--redis-url", own_redis.url]
        return CliRunner().invoke(main, arguments, input=answer)

    for answer in ("n\n", "\n", ""):
        declined = delete(answer)
        assert (declined.exit_code, len(api.ids("/v1/games", key))) == (1, 2)
        assert "games: 2, of which 1 are not over; players: 1" in declined.stderr
        assert "nothing was deleted" in declined.stderr
    assert delete("y\n").exit_code == 0
    assert rows(apps("list").stdout) == []
    assert "No app has the name" in delete("y\n").stderr
    assert apps("create", "parlour").exit_code == 0


def test_rotating_with_a_grace_keeps_the_old_key(apps, without_loops, own_redis):
    api, [old] = without_loops(own_redis), apps("create", "parlour").stdout.splitlines()
    [new] = apps("rotate", "parlour", "--grace", "600").stdout.splitlines()
    assert ok(api.get("/v1/app", new)) == ok(api.get("/v1/app", old))
    for grace in ("-1", "1h", "2592001"):
        assert apps("rotate", "parlour", "--grace", grace).exit_code == 2
