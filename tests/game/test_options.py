"""An option is declared once. These tests run a copy of the service whose table has grown."""

import shutil
from pathlib import Path

import httpx
import pytest

import ludo
from ludo.testing import running_service

# Each goes in after the line that is its key.
NEW_FIELDS = {
    "    pool_id: str | None = None": 'hints: Annotated[int, Option("Hints.", (0, 9))] = 0',
    "] = Penalty.RESIGN": 'grace: Annotated[int, Option("Grace.", (0, 9))] = 0',
    "] = LateStart.ABORT": 'remind: Annotated[bool, Option("Remind.")] = False',
}
SEARCH = {"hints": 3, "clock": {"seconds": 600, "grace": 4}}
CREATE = SEARCH | {"start_by": {"seconds": 600, "remind": True}, "seats": [{}, {"kind": "open"}]}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    copy = shutil.copytree(Path(ludo.__file__).parent, tmp_path_factory.mktemp("grown") / "ludo")
    table = copy / "game/options.py"
    source = table.read_text()
    for anchor, field in NEW_FIELDS.items():
        assert source.count(anchor) == 1
        source = source.replace(anchor, f"{anchor}\n    {field}")
    table.write_text(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(copy.parent))
        with running_service() as service:
            yield service


@pytest.fixture
def send(service):
    """Not the usual client, which would hold the replies to the committed spec."""
    headers = {"Authorization": f"Bearer {service.app_key}"}
    with httpx.Client(base_url=service.url, headers=headers, timeout=60, trust_env=False) as http:

        def send(method, path, body=None, status=200):
            response = http.request(method, path, json=body)
            assert response.status_code == status, response.text
            return response.json()

        yield send


def test_a_new_option_is_taken_shown_exported_and_imported(send):
    game = send("POST", "/v1/games", CREATE, 201)["game"]
    record = send("GET", f"/v1/games/{game['id']}/record")
    imported = send("POST", "/v1/games/import", {"record": record}, 201)["game"]
    for shown in (game, record, imported):
        assert (shown["hints"], shown["clock"]["grace"]) == (3, 4)
        assert shown["start_by"]["remind"] is True


def test_a_new_option_is_taken_by_matchmaking_and_queues(send):
    search = SEARCH | {"seat_count": 2}
    send("PATCH", "/v1/app", {"queues": {"hinted": search}})
    for player, body in enumerate((search, {"queue": "hinted"})):
        game = send("POST", "/v1/matchmaking", body | {"external_id": str(player)})["game"]
        assert (game["hints"], game["clock"]["grace"]) == (3, 4)


def test_a_new_option_has_its_bounds(send):
    [error] = send("POST", "/v1/games", {"hints": 10}, 422)["errors"]
    assert error == {"pointer": "#/hints", "detail": "Must be from 0 to 9."}


def test_a_new_option_is_in_the_spec(send):
    schemas = send("GET", "/openapi.json")["components"]["schemas"]
    having = {name for name, schema in schemas.items() if "hints" in schema.get("properties", ())}
    sent = {"CreateGameRequest", "MatchmakingRequest", "Queue"}
    assert having == {*sent, "LiveQueue", "Game", "Record"}
    assert "hints" in schemas["Game"]["required"]
    assert "grace" in schemas["Clock"]["properties"]
    assert "remind" in schemas["StartBy"]["properties"]
