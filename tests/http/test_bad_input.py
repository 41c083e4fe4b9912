import json

import pytest

from tests.support.client import ok, refused

BODY = {"rules": {"preset": "beads"}, "seats": [{"name": "Zoë 🎲"}, {}]}
TEXT = json.dumps(BODY, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("beads", " Beads ").encode(),
        json.dumps(BODY | {"test": None, "metadata": {"a": None}}).encode(),
    ],
)
@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain"])
def test_a_body_is_read_however_it_was_saved_and_labelled(api, content, content_type):
    response = api.post("/v1/games", content=content, headers={"Content-Type": content_type})
    game = ok(response, 201)["game"]
    assert (game["rules"]["preset"], game["seats"][0]["name"]) == ("beads", "Zoë 🎲")
    assert (game["is_test"], game.get("metadata")) == (False, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"piece": 0', "cut off"),
        (b"{'piece': 0}", "line 1, column 2"),
        (b"piece=0", "not JSON"),
        (b'{"piece": NaN}', "NaN"),
        (b'{"piece": 0, "piece": 1}', "twice"),
        (b'{"salt": "\xe9"}', "UTF-8"),
        (b"[" * 30_000, "nested"),
        (b'{"a":' * 10_900 + b"1" + b"}" * 10_900, "nested"),
        (b'{"piece": ' + b"9" * 5000 + b"}", "number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_that_is_not_json_is_told_why_and_changes_nothing(api, content, cause):
    table = api.create(test={"dice": [6]})
    table.roll()
    response = api.post(f"{table.path}/move", None, table.host, "key", content=content)
    assert cause in refused(response, "malformed_request")["detail"]
    assert table.fetch()["version"] == 4


@pytest.mark.parametrize("piece", [3.7, 0.5, 1e30, "3", "0", True, -1, 4, 10**30, [0], {}, None])
def test_only_a_pieces_index_is_a_piece(api, piece):
    table = api.create(test={"dice": [6]})
    table.roll()
    [error] = refused(table.send("move", piece=piece), "invalid_request")["errors"]
    assert error["pointer"] == "#/piece"
    assert table.fetch()["version"] == 4


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ([{}], "#"),
        ("text", "#"),
        (0, "#"),
        ({"sets": None}, "#/sets"),
        ({"a/b~\ud800": 1}, "#/a~1b~0%5Cud800"),
        ({"auto_move": 1}, "#/auto_move"),
        ({"auto_move": "yes"}, "#/auto_move"),
        ({"rules": "beads"}, "#/rules"),
        ({"rules": {"preset": "chess"}}, "#/rules/preset"),
        ({"rules": {"arm_length": 7}}, "#/rules/arm_length"),
        ({"seats": 2}, "#/seats"),
        ({"seats": [{}]}, "#/seats"),
        ({"seats": [{}] * 7}, "#/seats"),
        ({"seats": [{}, None]}, "#/seats/1"),
        ({"seats": [{"color": "red"}, {"color": "Red"}]}, "#/seats/1/color"),
        ({"seats": [{"external_id": "1"}] * 2}, "#/seats/1/external_id"),
        ({"seats": [{}, {"name": "n" * 65}]}, "#/seats/1/name"),
        ({"seats": [{}, {"name": "\ud800"}]}, "#/seats/1/name"),
        ({"metadata": {"a": 1}}, "#/metadata/a"),
        ({"metadata": {"\udc00": "a"}}, "#/metadata/%5Cudc00"),
        ({"metadata": {str(n): "" for n in range(21)}}, "#/metadata"),
        ({"test": {"seed": 7}}, "#/test/seed"),
        ({"test": {"dice": [6, 7]}}, "#/test/dice/1"),
        ({"test": {"dice": [1] * 2001}}, "#/test/dice"),
        ({"test": {"position": {"pink": []}}}, "#/test/position/pink"),
        ({"test": {"position": {"red": [0] * 4, "RED": [1] * 4}}}, "#/test/position/RED"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_an_invalid_request_points_at_what_is_wrong(api, body, pointer):
    problem = refused(api.post("/v1/games", content=json.dumps(body)), "invalid_request")
    assert [error["pointer"] for error in problem["errors"]] == [pointer]


def test_a_misspelt_field_is_told_the_nearest(api):
    problem = refused(api.post("/v1/games", {"automove": True}), "invalid_request")
    assert problem["detail"] == "automove: Unknown field. Did you mean auto_move?"


@pytest.mark.parametrize("query", ["after=-1", "after=x", "after=1.5", "limit=0", "limit=5001"])
def test_a_bad_parameter_is_named(api, query):
    problem = refused(api.get(f"{api.create().path}/events?{query}"), "invalid_request")
    assert problem["errors"][0]["pointer"] == "#/" + query.partition("=")[0]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_64_kib_and_no_more(two_services, chunked):
    def post(size):
        content = b"{}".ljust(size)
        return two_services[0].post("/v1/games", content=iter([content]) if chunked else content)

    assert post(65_536).status_code == 201
    refused(post(65_537), "too_large")


@pytest.mark.parametrize(
    "path",
    ["/nope", "/v1//games", "/v1/boards/7", "/v1/games/%7B1%7D*", f"/v1/games/game_01{'a' * 24}"],
)
def test_what_is_not_there_is_a_problem_too(api, path):
    assert refused(api.get(path), "not_found")


def test_a_wrong_method_is_told_the_right_ones(api):
    response = api.get(f"{api.create().path}/roll")
    refused(response, "method_not_allowed")
    assert response.headers["Allow"] == "OPTIONS, POST"


def test_a_browser_may_call_from_any_origin(api):
    preflight = api.request("OPTIONS", "/v1/games/x/roll", headers={"Origin": "https://app.test"})
    assert preflight.is_success
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    for response in (preflight, api.post("/v1/games"), api.get("/nope")):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Idempotent-Replayed" in response.headers["Access-Control-Expose-Headers"]


def test_a_request_too_long_for_the_server_gets_a_problem_too(two_services):
    api, long = two_services[0], "x" * 9000
    for response in (api.get("/v1/lobby", cursor=long * 4), api.get("/healthz", token=long)):
        assert "too long" in refused(response, "malformed_request")["detail"]
