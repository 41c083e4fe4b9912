import asyncio
import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue
from uuid import uuid4

import httpx
import pytest

import ludo_client
from ludo_client import AsyncLudo, FileStorage, Ludo, verify_dice, verify_webhook
from tests.clients.network import Network
from tests.support.receiver import Receiver
from tests.support.tools import run
from tests.support.waiting import wait_until

PAIR = [{}, {}]
NEAR_THE_END = {"seed": "near", "position": {"red": [45, 56, 56, 56], "yellow": [45, 56, 56, 56]}}


@pytest.fixture
def connect(ludo_service):
    with ExitStack() as stack:
        yield lambda url=ludo_service.url, **options: stack.enter_context(Ludo(url, **options))


@pytest.fixture
def app(connect, ludo_service):
    return connect(key=ludo_service.app_key)


@pytest.fixture
def guest(connect, ludo_service):
    def sign_in():
        ludo = connect()
        ludo.id = ludo.guest(ludo_service.app_id)["id"]
        return ludo

    return sign_in


def first(turn, _):
    return turn["legal_moves"][0]


def seqs(events):
    return [event["seq"] for event in events]


def up_to(last, start=1):
    return list(range(start, last + 1))


def heard(table):
    events = []
    table.on_change(lambda change: events.extend(change.events))
    return events


def test_a_refusal_has_its_class_code_reason_and_request_id(app):
    table = app.create(seats=PAIR)
    with pytest.raises(ludo_client.LudoError) as stranger:
        table.roll(external_id="nobody")
    assert (stranger.value.reason, bool(stranger.value.request_id)) == ("not_seated", True)
    with pytest.raises(ludo_client.ConflictError) as early:
        table.move(0)
    assert (early.value.code, early.value.status) == ("roll_expected", 409)
    with pytest.raises(ludo_client.InvalidRequestError, match="seats") as invalid:
        app.api.create_game(seats=2, bot_delay_ms=-1)
    assert len(invalid.value.errors) == 2


def test_settings_are_taken_as_people_type_them_or_refused_by_name(connect, ludo_service):
    typed = connect(f" {ludo_service.url}/v1/ ", key=f"{ludo_service.app_key}\n")
    assert typed.api.get_app()["id"] == ludo_service.app_id
    for name, value in {"url": "localhost:8000", "key": None, "storage": "folder"}.items():
        with pytest.raises((ValueError, TypeError), match=f"`{name}`"):
            connect(**{name: value})
    for game_id in ("..", "", "../app", "a?b#c"):
        with pytest.raises(ludo_client.NotFoundError):
            typed.api.get_game(game_id)


def test_a_retry_waits_for_retry_after_and_a_long_one_is_left_to_the_app(app, connect):
    app.api.add_service_faults(operation="getRulesets", faults=["rate_limited"])
    began = time.monotonic()
    assert app.api.get_rulesets()["presets"]
    assert time.monotonic() - began >= 1
    refuse = httpx.MockTransport(lambda _: httpx.Response(429, headers={"Retry-After": "3600"}))
    with pytest.raises(ludo_client.RateLimitError) as refusal:
        connect(transport=refuse).api.get_rulesets()
    assert refusal.value.retry_after == 3600


def test_a_request_of_unknown_outcome_has_one_effect_even_under_a_fresh_token(app, connect):
    storage, person = {}, str(uuid4())
    before, after = connect(storage=storage, retry_seconds=0), connect(storage=storage)
    before.sign_in(app.api.create_player(external_id=person)["player_token"])
    app.api.add_service_faults(operation="createGame", faults=["lose_reply"])
    with pytest.raises(ludo_client.UnreachableError) as lost:
        before.create(seats=PAIR)
    assert lost.value.is_uncertain
    after.sign_in(app.api.create_player(external_id=person)["player_token"])
    table = after.create(seats=PAIR)
    assert [game["id"] for game in app.api.list_games(external_id=person)] == [table.id]


def test_lists_page_by_themselves_and_other_replies_have_their_own_types(app):
    person = str(uuid4())
    ids = [app.api.create_game(seats=[{"external_id": person}, {}])["game"]["id"] for _ in range(5)]
    games = app.api.list_games(external_id=person, limit=2)
    assert len(games.first_page()["items"]) == 2
    assert sorted(game["id"] for game in games) == sorted(ids)
    game = app.api.abort_game(ids[0])["game"]
    events = list(app.api.list_events(game["id"], limit=1))
    assert seqs(events) == up_to(game["version"])
    assert app.api.get_board_png(game["id"]).startswith(b"\x89PNG")
    assert next(app.api.stream_game(game["id"], after=0))["events"] == events
    app.api.add_service_faults(operation="deleteGame", faults=["lose_reply"])
    assert app.api.delete_game(game["id"]) is None


def test_live_updates_keep_what_only_your_own_view_has(connect):
    table = connect().create(seats=[{}, *[{"kind": "open"}] * 2], metadata={"room": "7"})
    code = table.game["join_code"]
    other = connect().join(f" {code.lower()} ", name="Zoë")
    game = table.until(lambda game: game["seats"][1].get("name") == "Zoë", timeout=10)
    assert (game["my_colors"], game["join_code"], game["metadata"]) == (
        ["red"],
        code,
        {"room": "7"},
    )
    assert other.colors == [game["seats"][1]["color"]]


def test_threads_play_and_an_emote_and_a_rematch_arrive(connect, app):
    red = connect().create(seats=[{}, {"kind": "open"}], test=NEAR_THE_END)
    yellow = connect().join(red.game["join_code"])
    red.until(lambda _: red.my_turn, timeout=10)
    version = red.roll()["version"]
    yellow.until(lambda game: game["version"] == version, timeout=10)
    emotes, word = SimpleQueue(), next(iter(app.api.list_emotes()))
    yellow.on_emote(emotes.put)
    red.emote(word)
    assert emotes.get(timeout=10) == {"color": "red", "emote": word}
    with ThreadPoolExecutor() as pool:
        ends = list(pool.map(lambda table: table.play(first)["status"], [red, yellow]))
    assert ends == ["finished"] * 2
    again = red.rematch()
    yellow.rematch_offered(timeout=10)
    assert yellow.rematch().id == again.id
    again.until(lambda game: game["status"] == "active", timeout=10)


def test_a_listener_can_play_the_game(connect):
    table = connect().create(seats=PAIR, test=NEAR_THE_END)
    events = heard(table)

    def act(_):
        if turn := table.my_turn:
            table.move(turn["legal_moves"][0]) if turn["legal_moves"] else table.roll()

    table.on_change(act)
    game = table.until(lambda _: table.is_over, timeout=20)
    assert seqs(events) == up_to(game["version"])


def test_what_a_listener_raises_ends_the_table_and_its_change_comes_again(connect, tmp_path):
    table = connect(storage=FileStorage(tmp_path)).create(seats=PAIR, test=NEAR_THE_END)
    events = heard(table)
    seen = table.until(lambda _: True)["version"]
    table.on_change(lambda change: change.events and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.play(first)
    [table] = connect(storage=FileStorage(tmp_path)).resume()
    events = heard(table)
    assert table.play(first)["status"] == "finished"
    assert seqs(events) == up_to(table.game["version"], seen + 1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("faults", "is_polling"), [(["dead"], False), (["held"] * 9, True)])
def test_a_silent_stream_is_replaced(app, connect, ludo_service, monkeypatch, faults, is_polling):
    monkeypatch.setattr("ludo_client.sse.SILENCE_SECONDS", 0.5)
    game_id, faults = app.api.create_game(seats=PAIR)["game"]["id"], iter(faults)

    def meddle(call):
        return next(faults, None) if call.action == "stream" else None

    with Network(ludo_service.url, meddle) as network:
        table = connect(network.url).open(game_id)
        events = heard(table)
        wait_until(lambda: any(call.fault and call.status for call in network.calls))
        version = app.api.abort_game(game_id)["game"]["version"]
        table.until(lambda _: table.is_over, timeout=10)
    assert seqs(events) == up_to(version)
    assert any("wait=" in call.path for call in network.calls) == is_polling


def test_events_that_are_no_longer_the_games_are_taken_back_though_it_has_passed_them(
    app, connect, ludo_service
):
    storage, changes = {}, SimpleQueue()
    before = connect(key=ludo_service.app_key, storage=storage).create(
        seats=PAIR, test=NEAR_THE_END
    )
    heard(before)
    version = before.roll()["version"]
    before.until(lambda _: True)
    before.close()
    position = json.loads(storage[f"ludo.position.{before.id}"])
    position["marks"][-1] = "another roll"
    storage[f"ludo.position.{before.id}"] = json.dumps(position)
    app.api.move(before.id, piece=0, color="red")

    [table] = connect(key=ludo_service.app_key, storage=storage).resume()
    table.on_change(changes.put)
    change = changes.get(timeout=10)
    assert change.rewound_to == version - 1
    assert seqs(change.events) == up_to(table.game["version"], version)


def test_a_deleted_game_ends_its_table_and_is_forgotten(app, connect, ludo_service):
    storage, errors = {}, []
    table = connect(key=ludo_service.app_key, storage=storage).create(seats=PAIR)
    table.on_error(errors.append)
    app.api.delete_game(table.id)
    with pytest.raises(ludo_client.NotFoundError):
        table.until(lambda _: False, timeout=30)
    assert ([error.code for error in errors], storage) == (["not_found"], {})


@pytest.mark.parametrize("has_player", [True, False])
def test_a_search_is_renewed(connect, guest, has_player):
    new = guest if has_player else connect
    wanted, waits = {"seat_count": 2, "pool": str(uuid4()), "wait_seconds": 1.5}, []
    with ThreadPoolExecutor() as pool:
        found = pool.submit(new().search, on_waiting=waits.append, **wanted)
        wait_until(lambda: len(waits) > 4)
        other = new().search(**wanted)
        assert {found.result().id, *(waiting.game["id"] for waiting in waits)} == {other.id}


def test_a_search_follows_a_move_to_another_table(guest):
    asha, ben = guest(), guest()
    wanted, waits = {"seat_count": 2, "pool": str(uuid4()), "wait_seconds": 3}, []
    block = asha.api.create_block(asha.id, player_id=ben.id)
    with ThreadPoolExecutor() as pool:
        found = [
            pool.submit(each.search, on_waiting=waits.append, **wanted) for each in (asha, ben)
        ]
        wait_until(lambda: len({waiting.game["id"] for waiting in waits}) == 2)
        asha.api.delete_block(asha.id, block["id"])
        assert found[0].result().id == found[1].result().id
    assert [len(each.resume()) for each in (asha, ben)] == [1, 1]


def test_a_search_gives_up_its_own_seat_when_its_task_or_its_signal_cancels_it(ludo_service):
    wanted = {"seat_count": 4, "pool": str(uuid4())}
    people, signal = [str(uuid4()) for _ in range(3)], threading.Event()

    async def begin(ludo, person, **options):
        waits = asyncio.Queue()
        search = ludo.search(external_id=person, on_waiting=waits.put, **wanted, **options)
        return asyncio.create_task(search), (await waits.get()).game["id"]

    async def main():
        async with AsyncLudo(ludo_service.url, key=ludo_service.app_key) as ludo:
            stays, game_id = await begin(ludo, people[0])
            cancelled, _ = await begin(ludo, people[1])
            signalled, _ = await begin(ludo, people[2], signal=signal)
            cancelled.cancel()
            signal.set()
            ends = await asyncio.gather(cancelled, signalled, return_exceptions=True)
            seats = (await ludo.api.get_game(game_id))["seats"]
            stays.cancel()
            await asyncio.wait([stays])
        return list(map(type, ends)), [
            seat["external_id"] for seat in seats if "external_id" in seat
        ]

    ends = [asyncio.CancelledError, ludo_client.SearchCancelledError]
    assert asyncio.run(main()) == (ends, people[:1])


def test_the_feed_goes_on_from_the_item_that_was_not_finished(app, connect, ludo_service):
    storage, handled = {}, []

    def feed():
        return connect(key=ludo_service.app_key, storage=storage).feed(start="now", wait=False)

    assert list(feed()) == []
    game = app.api.create_game(seats=PAIR)["game"]
    for item in feed():
        if (item["game_id"], item["seq"]) == (game["id"], 2):
            break
        handled.append(item)
    items = [item for item in [*handled, *feed()] if item["game_id"] == game["id"]]
    assert seqs(items) == up_to(game["version"])


def test_a_webhook_is_accepted_only_whole_fresh_and_under_its_own_secret(app, monkeypatch):
    with Receiver() as receiver:
        webhook = app.api.create_webhook(url=receiver.url)
        app.api.test_webhook(webhook["id"])
        app.api.delete_webhook(webhook["id"])
    [delivery] = receiver.seen
    secret, body, headers = webhook["secret"], delivery.body, delivery.headers
    assert verify_webhook(secret, body, headers) == json.loads(body)
    for forged in [
        (secret, body + b" ", headers),
        (secret, body, {}),
        (secret, body, {**headers, "webhook-signature": "v1,é"}),
        ("whsec_" + "A" * 44, body, headers),
    ]:
        with pytest.raises(ludo_client.VerificationError):
            verify_webhook(*forged)
    with pytest.raises(TypeError, match="parsed JSON"):
        verify_webhook(secret, json.loads(body), headers)
    monkeypatch.setattr("ludo_client.webhooks.TOLERANCE_SECONDS", -1)
    with pytest.raises(ludo_client.VerificationError, match="timestamp"):
        verify_webhook(secret, body, headers)


def test_dice_that_were_changed_do_not_verify(app):
    table = app.create(seats=PAIR, test=NEAR_THE_END)
    table.roll(salt="sél 🎲")
    table.play(first)
    record = app.api.get_record(table.id)
    rolls = [event for event in record["events"] if "die" in event]
    assert table.verify_dice() == len(rolls)
    other = rolls[0] | {"die": rolls[0]["die"] % 6 + 1}
    events = [other if event is rolls[0] else event for event in record["events"]]
    for forged, seen, why in [
        ({"events": events}, {}, "not the secret's"),
        ({"events": record["events"][1:]}, {}, "missing"),
        ({"dice": record["dice"] | {"secret": "0" * 64}}, {}, "does not fit"),
        ({}, {"commitment": "0" * 64}, "changed"),
        ({}, {"rolls": {other["seq"]: other["die"]}}, "was shown"),
    ]:
        with pytest.raises(ludo_client.VerificationError, match=why):
            verify_dice(record | forged, **seen)


def test_only_its_owner_can_read_a_file_storage(tmp_path):
    storage = FileStorage(tmp_path / "new")
    storage["ludo.a/../b"] = "token"
    assert dict(storage) == {"ludo.a/../b": "token"}
    assert [path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")] == [0, 0]


def test_a_client_works_after_a_fork_as_under_gunicorns_preload(ludo_service):
    program = """
import os, sys, ludo_client
ludo = ludo_client.Ludo(sys.argv[1])
ludo.api.check_health()
if os.fork():
    os.wait()
print(ludo.api.check_health()["status"])
"""
    assert run(sys.executable, "-Wignore", "-c", program, ludo_service.url).split() == ["ok", "ok"]
