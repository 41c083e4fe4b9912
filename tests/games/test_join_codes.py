"""Codes as people paste them, and looking at a game before joining."""

from urllib.parse import quote

import pytest

from tests.support.client import ok, refused
from tests.support.records import OPEN


def wide(code):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in code)


@pytest.mark.parametrize(
    "pasted",
    [
        "\u200e{code}\u200e",
        "\ufeff{code}\u00a0\r\n",
        "#{code}",
        "{code}.",
        "“{dashed}”",
        "*{code}* 🎲",
        "{wide}",
        "https://ludo.example/#/join/{code}",
        "<http://127.0.0.1:8000/games/%23/join/{dashed}?utm_source=chat>.",
        "https://app.example/invite?code={code}&from=asha",
        "https://app.example/join/room?code={code}",
        "Join me: {code[0]}{code[1]}{code[2]}{code[3]} {code[4]}{code[5]}{code[6]}{code[7]}",
        "Join my game: {dashed}!",
    ],
)
def test_a_right_code_works_however_it_is_pasted(two_services, pasted):
    api = two_services[0]  # the client in this process cannot send such paths
    table = api.create(seats=[{}, OPEN])
    code = table.created["join_code"]
    text = pasted.format(code=code, dashed=f"{code[:4]}-{code[4:]}".lower(), wide=wide(code))
    assert ok(api.get(f"/v1/join-codes/{quote(text, safe='')}"))["id"] == table.id
    assert ok(api.join(text))["game"]["id"] == table.id


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("KXW47RTO", "No join code has O in it"),
        ("kxw4-0rto", "No join code has 0 or O in it"),
        ("KXW47RT", "has 8 characters, and this has 7"),
        ("https://ludo.example/#/join/KXW47RT?from=asha", "this has 7"),
        ("KXW47RTD KXW47RTA", "several"),
        ("KXW47RTD", "No game has this join code"),
    ],
)
def test_a_wrong_code_is_told_its_cause(api, typed, cause):
    assert cause in refused(api.join(typed), "not_found")["detail"]
    assert (
        cause in refused(api.get(f"/v1/join-codes/{quote(typed, safe='')}"), "not_found")["detail"]
    )


@pytest.mark.parametrize(
    ("path", "cause"), [("/v1/games/", "ends in a slash"), ("/v1//games", "two slashes")]
)
def test_a_stray_slash_is_named(api, path, cause):
    assert cause in refused(api.post(path), "not_found")["detail"]


def test_a_look_shows_what_a_watcher_sees_and_takes_no_seat(api, key):
    table = api.create(key, seats=[{"external_id": "81"}, OPEN], metadata={"secret": "x"})
    assert ok(api.get(f"/v1/join-codes/{table.created['join_code']}", key)) == table.fetch()
    assert table.fetch()["version"] == table.game["version"]


def test_looks_and_joins_share_one_allowance_of_wrong_codes(make_api, own_redis):
    api = make_api(redis_url=own_redis.url, rate_limits=True, wrong_codes_per_minute=2)
    code = api.create(seats=[{}, OPEN]).created["join_code"]
    refused(api.get("/v1/join-codes/KXW47RTD"), "not_found")
    refused(api.join("KXW47RTD"), "not_found")
    refused(api.get(f"/v1/join-codes/{code}"), "rate_limited")
