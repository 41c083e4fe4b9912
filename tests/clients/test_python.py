import asyncio
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from queue import SimpleQueue
from uuid import uuid4

import httpx
import pytest

import ludo_client
from ludo_client import AsyncLudo, FileStorage, verify_dice, verify_webhook
from tests.clients.helpers import NEAR_THE_END, PAIR, first, heard, seqs, up_to
from tests.clients.network import Network
from tests.support.receiver import Receiver
from tests.support.tools import run
from tests.support.waiting import wait_until


def test_a_refusal_has_its_class_code_reason_and_request_id(app):
    table = app.create(seats=PAIR)
    with pytest.raises(ludo_client.LudoError) as stranger:
        table.roll(external_id="nobody")
    assert (stranger.value.reason, bool(stranger.value.request_id)) == ("not_seated", True)
    with pytest.raises(ludo_client.ConflictError) as early:
        table.move(0, color="red")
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


def test_a_request_stays_uncertain_through_a_429_and_resume_finishes_it(app, guest, ludo_service):
    storage = {}
    ludo = guest(storage=storage, retry_seconds=0)
    app.api.add_service_faults(operation="createGame", faults=["lose_reply", "rate_limited"])
    for kind in (ludo_client.UnreachableError, ludo_client.RateLimitError):
        with pytest.raises(kind) as failure:
            ludo.create(seats=PAIR)
        assert failure.value.is_uncertain
    [table] = guest(storage=storage).resume()
    assert [game["id"] for game in ludo.api.list_games()] == [table.id]

    other = guest(storage=dict(storage))
    other.sign_in(app.api.create_player(external_id=str(uuid4()))["player_token"])
    assert other.resume() == []


def test_the_same_move_after_an_unknown_outcome_is_a_repeat(app, connect):
    test = {"dice": [6, 4, 1], "position": {"red": [1, -1, -1, -1]}}
    table = connect(retry_seconds=0).create(seats=PAIR, auto_roll=True, test=test)
    app.api.add_service_faults(operation="move", faults=["lose_reply"])
    with pytest.raises(ludo_client.UnreachableError):
        table.move(0)
    table.until(lambda game: game["turn"].get("die") == 4, timeout=10)
    assert [table.move(0)["seats"][0]["pieces"][0]["progress"] for _ in range(2)] == [7, 11]


def test_two_taps_make_one_action_and_a_games_requests_keep_their_order(app, ludo_service):
    async def main():
        async with AsyncLudo(ludo_service.url) as ludo:
            table = await ludo.create(seats=PAIR, test=NEAR_THE_END)
            await asyncio.gather(table.roll(), table.roll(), table.resign())
            return [event["type"] async for event in ludo.api.list_events(table.id)]

    app.api.add_service_faults(operation="roll", faults=["unavailable"])
    actions = [kind for kind in asyncio.run(main()) if kind in ("rolled", "seat_resigned")]
    assert actions == ["rolled", "seat_resigned"]


def test_a_guests_token_is_never_replaced(app, connect, ludo_service):
    storage, app_id = {}, ludo_service.app_id
    ludo = connect(storage=storage, retry_seconds=0)
    app.api.add_service_faults(operation="createPlayer", faults=["lose_reply"])
    with pytest.raises(ludo_client.UnreachableError):
        ludo.guest(app_id, name="Ash")
    player = ludo.guest(app_id, name="Asha")
    ludo.resume()
    assert connect(storage=storage).guest(app_id)["id"] == player["id"]
    with pytest.raises(ValueError, match="app_id"):
        ludo.guest(None)


def test_a_closed_table_stops_playing(connect):
    table = connect().create(seats=PAIR, test=NEAR_THE_END)
    with pytest.raises(ludo_client.TableClosedError):
        table.play(lambda turn, game: table.close() or first(turn, game))
    with pytest.raises(RuntimeError, match="cannot call"):
        table.until(lambda _: table.refresh())


def test_the_key_names_its_seats_and_learns_who_has_joined(app, guest):
    host, joiner = str(uuid4()), guest()
    table = app.create(seats=[{"external_id": host}, {"kind": "open"}])
    joiner.join(table.game["join_code"])
    table.until(lambda game: game["seats"][1].get("player_id") == joiner.id, timeout=10)
    with pytest.raises(ludo_client.InvalidRequestError):
        table.resign(external_id=None)
    table.resign(external_id=host)
    assert table.rematch(external_id=host).game["status"] == "waiting"


def test_a_host_starts_takes_a_seat_back_and_aborts_after_a_sign_out(app, connect):
    ludo, person = connect(), str(uuid4())
    player = ludo.sign_in(app.api.create_player(external_id=person)["player_token"])
    table = ludo.create(seats=[{}, {"kind": "open"}], bot_delay_ms=10_000)
    app.api.sign_out_player(player["id"])
    ludo.sign_in(app.api.create_player(external_id=person)["player_token"])
    assert table.start(open_seats="bots")["status"] == "active"
    app.api.hand_seat_to_bot(table.id, "red")
    table.until(lambda game: game["seats"][0].get("replaced"), timeout=10)
    assert table.take_seat_back()["seats"][0]["kind"] == "human"
    assert table.abort()["status"] == "aborted"


def test_a_cool_down_is_not_retried_and_the_feed_outlasts_any_failure(connect, monkeypatch):
    def problem(status, **fields):
        headers = {"Content-Type": "application/problem+json", "Retry-After": "0"}
        return httpx.Response(status, headers=headers, json={"detail": "No.", **fields})

    item = {"game_id": "a", "seq": 1, "type": "game_created", "at": "noon"}
    replies = [problem(429, code="rate_limited", reason="cooling_down")]
    replies += [problem(500, code="internal_error") for _ in range(5)]
    replies += [httpx.Response(200, json={"items": [item], "next_cursor": "b", "has_more": False})]
    ludo = connect(transport=httpx.MockTransport(lambda _: replies.pop(0)))
    monkeypatch.setattr("ludo_client.http.backoff_seconds", lambda _: 0)
    monkeypatch.setattr("ludo_client.feed.OUTAGE_SECONDS", 0)
    with pytest.raises(ludo_client.RateLimitError):
        ludo.search(queue="ranked")
    assert next(ludo.feed()) == item


def test_a_table_holds_the_record_against_what_it_saw(app, monkeypatch):
    table, other = (app.create(seats=PAIR, test=NEAR_THE_END | {"seed": seed}) for seed in "ab")
    for each in (table, other):
        each.play(first)
    monkeypatch.setattr(table._table, "id", other.id)  # as if the service swapped the game
    with pytest.raises(ludo_client.VerificationError, match="commitment has been changed"):
        table.verify_dice()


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


def test_the_feed_keeps_apart_items_that_share_a_seq_or_have_none(app, connect, ludo_service):
    storage, types = {}, ["game_created", "seat_invited", "player_banned"]

    def feed():
        ludo = connect(key=ludo_service.app_key, storage=storage)
        return ludo.feed(event_types=types, start="now", wait=False)

    assert list(feed()) == []
    app.api.create_game(seats=[{"invited": True}] * 3)
    first = [item["type"] for item in islice(feed(), 3)]  # the last of which is not finished
    assert first == ["game_created", "seat_invited", "seat_invited"]
    assert [item["color"] for item in feed()] == ["green", "yellow"]
    players = [app.api.create_player()["player"]["id"] for _ in range(2)]
    for player_id in players:
        app.api.edit_player(player_id, banned=True)
    assert sorted(item["player_id"] for item in feed()) == sorted(players)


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


def test_a_game_that_is_resumed_while_its_listener_is_busy_repeats_no_event(connect):
    ludo, resumed = connect(), []
    table = ludo.create(seats=PAIR)
    events = heard(table)
    table.on_change(lambda change: "turn" in change.game or resumed.extend(ludo.resume()))
    version = table.resign()["version"]
    table.play(first)
    later = heard(resumed[0])
    resumed[0].play(first)
    assert seqs(events + later) == up_to(version)


def test_a_game_stays_with_the_player_who_asked_for_it(app, ludo_service):
    tokens = [app.api.create_player(external_id=str(uuid4()))["player_token"] for _ in range(2)]

    async def main():
        async with AsyncLudo(ludo_service.url) as ludo:
            await ludo.sign_in(tokens[0])
            created = asyncio.create_task(ludo.create(seats=[{}, {"kind": "open"}]))
            await ludo.sign_in(tokens[1])
            with pytest.raises(ludo_client.TableClosedError):
                await created
            others = await ludo.resume()
            await ludo.sign_in(tokens[0])
            return len(others), len(await ludo.resume())

    app.api.add_service_faults(operation="createGame", faults=["unavailable"])
    assert asyncio.run(main()) == (0, 1)
