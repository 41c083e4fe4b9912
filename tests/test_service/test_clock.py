import threading
import time
from contextlib import closing
from itertools import pairwise

import httpx
import psutil
import pytest
from standardwebhooks import Webhook

from ludo.api import build
from ludo.context import Context
from ludo.settings import DAY, Settings
from ludo.store import messages
from ludo.store.services import Services
from ludo.test_service.clock import MOST_YEARS, Clock
from ludo.test_service.database import ShiftedDatabase
from ludo.webhooks.schedule import FAILURES_BEFORE_BACKOFF
from tests.support.client import Api, ok, refused, story, types
from tests.support.parlour import Parlour
from tests.support.racing import race
from tests.support.receiver import SILENCE, Receiver
from tests.support.redis_server import RedisServer
from tests.support.steering import seconds_of, steered
from tests.support.stream import Stream

HOUR, YEAR = 3600, 366 * DAY
BOTS = [{"kind": "bot"}] * 2
SLACK = 5  # seconds of real time, which keeps running


def about(expected):
    return pytest.approx(expected, abs=SLACK)


def times_of(table, kind):
    """Since the game was created."""
    first, *rest = table.events()
    return [seconds_of(e["at"]) - seconds_of(first["at"]) for e in rest if e["type"] == kind]


def test_time_moves_on_for_every_worker_and_keeps_running(service):
    before = service.advance(0)
    after = service.advance(HOUR)
    assert after - before == about(HOUR)
    created = [seconds_of(service.create().game["created_at"]) for _ in range(10)]
    assert after <= created[0] < created[-1] == about(after)


def test_each_timeout_happens_at_its_own_time(service):
    table = service.create(seats=2, clock={"seconds": 100, "max_timeouts": 5})
    service.advance(90)
    assert times_of(table, "timed_out") == []
    service.advance(260)
    assert times_of(table, "timed_out") == about([100, 200, 300])


def test_a_start_deadline_and_bots_steps_come_in_order(service):
    start_by = {"seconds": 500, "then": "bots"}
    waiting = service.create(seats=[{}, {"kind": "open"}], start_by=start_by)
    service.advance(400)
    bots = service.create(seats=BOTS, bot_delay_ms=2000)
    service.advance(200)
    assert times_of(waiting, "game_started") == about([500])
    assert times_of(bots, "rolled")[-1] == about(199)
    service.advance(YEAR)
    refused(service.get(bots.path), "not_found")


def test_an_advance_of_nothing_lets_bots_finish(service):
    table = service.create(seats=BOTS * 2, bot_delay_ms=0)
    assert table.game["status"] == "active"
    service.advance(0)
    assert table.fetch()["status"] == "finished"


def test_searches_lapse_release_their_parties_seats_and_get_bots(service):
    lapsing = service.seek(pool="lapsing", wait_seconds=100)
    patient = service.seek(pool="patient", bots_after_seconds=200)
    party = ok(service.match(pool="party", seat_count=4, party_size=2))
    service.advance(250)
    assert times_of(lapsing, "seat_left") == about([100])
    assert times_of(patient, "game_started") == about([200])
    seated = {service.seek(pool="party", seat_count=4).id for _ in range(3)}
    assert seated == {party["game"]["id"]}


def test_a_cool_down_ends_and_a_daily_ladder_turns_over(service):
    service.put_queue("daily", ladder="d", ladder_period="day", clock={"seconds": 10})
    players = [service.guest(), service.guest()]
    for _ in range(5):  # so one of the two fails to show up three times
        tries = [service.match(player["token"], queue="daily") for player in players]
        if not all(reply.is_success for reply in tries):
            break
        service.advance(11)
    else:
        tries = [service.match(player["token"], queue="daily") for player in players]
    assert "cooling_down" in [reply.json().get("reason") for reply in tries]
    today = time.gmtime(service.advance(2 * DAY))
    assert service.seat("daily", *players).game["ladder"] == time.strftime("d-%Y-%m-%d", today)


def test_games_expire_whether_by_a_timer_or_by_their_keys(service):
    with Receiver() as receiver, service.webhook(receiver, "game_expired"):
        service.advance(YEAR)  # so that a time which was not turned back into Redis's would show
        receiver.accepted.clear()
        of_app, of_nobody = service.create(service.key), service.create()
        waiting = service.create(seats=[{}, {"kind": "open"}])
        code = f"/v1/join-codes/{waiting.created['join_code']}"
        service.advance(DAY - 60)
        ok(service.get(code))
        service.advance(29 * DAY)
        refused(service.get(code), "not_found")
        assert of_app.fetch()
        assert of_nobody.fetch()
        service.advance(YEAR)
        for table in (of_app, of_nobody):
            refused(service.get(table.path), "not_found")
        [expired] = (delivery.item for delivery in receiver.accepted)
    assert seconds_of(expired["at"]) - seconds_of(of_app.game["created_at"]) == about(30 * DAY)


def test_an_idempotency_key_lasts_for_a_day(service):
    def create():
        return ok(service.post("/v1/games", {}, service.key, "daily"), 201)["game"]["id"]

    service.advance(DAY)
    first = create()
    service.advance(DAY - 60)
    assert create() == first
    service.advance(60)
    assert create() != first


def test_the_feed_keeps_events_for_a_day(service):
    def feed(**query):
        return service.get("/v1/events", service.key, event_types="game_created", **query)

    service.advance(2 * DAY)
    cursor = ok(feed(cursor="now"))["next_cursor"]
    table = service.create(service.key)
    service.advance(DAY - 60)
    assert [item["game_id"] for item in ok(feed())["items"]] == [table.id]
    service.advance(HOUR)
    assert ok(feed())["items"] == []
    refused(feed(cursor=cursor), "cursor_expired")


def test_an_open_stream_hears_of_it_and_closes_once_the_game_is_long_over(service):
    table = service.create(seats=2, clock={"seconds": 100, "max_timeouts": 1})
    with Stream(service, table.id, after=0) as stream:
        stream.message()
        service.advance(100)
        stream.until(table.fetch()["version"])
        assert types(stream.events)[-1] == "game_finished"
        service.advance(600)
        assert stream.rest() == []


def test_timers_still_fire_by_themselves_afterwards(service):
    table = service.create(seats=2, clock={"seconds": 100})
    service.advance(99.5)
    page = ok(service.get(f"{table.path}/events", after=table.game["version"], wait=20))
    assert story(page["events"])[0] == "timed_out red"


def test_a_delivery_that_a_worker_has_begun_is_awaited_and_not_repeated(service):
    arrived, answered = threading.Event(), []

    def answer_late(_):
        arrived.set()
        receiver.closing.wait(0.5)
        answered.append(True)
        return 204

    with Receiver(answer_late) as receiver, service.webhook(receiver, "game_created") as webhook:
        service.create(service.key)
        assert arrived.wait(20)
        service.advance(60)
        assert (answered, len(service.attempts(webhook))) == ([True], 1)


def test_deliveries_that_had_to_wait_for_a_connection_are_made_too(service):
    slow = Receiver(lambda _: slow.closing.wait(0.15) or 204)
    with slow, service.webhook(slow, "game_created"):
        race(30, lambda _: service.create(service.key))
        service.advance(0)
        assert len(slow.accepted) == 30


def test_a_result_that_its_request_has_yet_to_record_is_recorded(tmp_path, intercept):
    intercept(messages, "try_now", lambda *_: None)
    with (
        RedisServer(tmp_path / "redis") as redis,
        closing(Services(Settings(redis_url=redis.url), ShiftedDatabase)) as services,
    ):
        parlour = Parlour(Api(build(services)), redis.url)
        parlour.seat(*parlour.players("Asha", "Ben")).act("resign")
        assert parlour.ladder() == []
        Clock(services, tmp_path).advance(Context.of_service(services, parlour.id), 0)
        assert len(parlour.ladder()) == 2


def test_a_repeat_finishes_an_advance_whose_worker_was_killed():
    def kill_at_the_fifth(delivery):
        if delivery.attempt == 5:
            worker.kill()
        return 500 if delivery.attempt < 8 else 204

    others = set(psutil.Process().children(recursive=True))
    with steered() as api, Receiver(kill_at_the_fifth) as receiver:
        started = set(psutil.Process().children(recursive=True)) - others
        [worker] = (p for p in started if p.parent() in started and "-server" not in p.name())
        with api.webhook(receiver, "game_created"):
            api.create(api.key)
            with pytest.raises(httpx.TransportError):
                api.advance(HOUR, key="once")
            assert api.advance(HOUR, key="once") - time.time() == about(HOUR)
    assert len(receiver.accepted) == 1


def test_a_receiver_may_call_the_service_back(service):
    def roll(delivery):
        ok(
            service.post(
                f"/v1/games/{delivery.item['game_id']}/roll", {"color": "red"}, service.key
            )
        )
        return 204

    fails_first = Receiver(lambda delivery: roll(delivery) if delivery.attempt > 4 else 500)
    with fails_first, service.webhook(fails_first, "game_created"):
        table = service.create(service.key)
        service.advance(60)
    assert "rolled" in types(table.events())


def test_retries_keep_their_schedule_and_their_signatures_the_real_time(service):
    receiver = Receiver(lambda delivery: 204 if delivery.attempt == 9 else 500)
    with receiver, service.webhook(receiver, "game_created") as webhook:
        table = service.create(service.key)
        service.advance(DAY)
        times = [seconds_of(attempt["at"]) for attempt in service.attempts(webhook)]
    assert times[0] == about(seconds_of(table.game["created_at"]))
    assert [150 <= later - at <= 300 + SLACK for at, later in pairwise(times[6:])] == [True] * 2
    for delivery in receiver.seen:
        assert Webhook(webhook["secret"]).verify(delivery.body, delivery.headers)


def test_a_pause_that_a_receiver_asks_for_runs_out(service):
    pause = b"HTTP/1.1 429 -\r\nRetry-After: 1000\r\nContent-Length: 0\r\n\r\n"
    receiver = Receiver(lambda _: 204 if len(receiver.seen) > 1 else pause)
    with receiver, service.webhook(receiver, "game_created"):
        service.create(service.key)
        service.advance(500)
        service.create(service.key)
        service.advance(490)
        assert len(receiver.seen) == 1
        service.advance(10)
        assert len(receiver.accepted) == 2


def test_a_webhook_comes_back_from_backing_off(service):
    with Receiver(lambda _: 500) as receiver, service.webhook(receiver):
        table = service.create(service.key, seats=BOTS * 2, bot_delay_ms=0)
        service.advance(0)
        events = table.fetch()["version"]
        assert FAILURES_BEFORE_BACKOFF <= len({each.id for each in receiver.seen}) < events
        receiver.answer = lambda _: 204
        service.advance(600)
        assert len({each.id for each in receiver.accepted}) == events


@pytest.mark.parametrize("answer", [500, SILENCE], ids=["refusing", "silent"])
def test_a_year_with_a_dead_receiver_ends_and_keeps_nothing_from_a_live_one(answer):
    live = Receiver(lambda delivery: 204 if delivery.attempt > 1 else 500)
    with (
        steered(webhook_timeout_seconds=1) as api,
        Receiver(lambda _: answer) as dead,
        live,
        api.webhook(dead),
        api.webhook(live, "game_expired"),
    ):
        table = api.create(api.key, seats=BOTS * 2)
        assert api.advance(YEAR) - time.time() == about(YEAR)  # within the client's timeout
    assert [delivery.item["game_id"] for delivery in live.accepted] == [table.id]


def test_rate_limits_and_guests_go_by_the_services_time():
    with steered(rate_limits="on", creates_per_minute=1, guest_ttl_seconds=10 * DAY) as api:
        api.create()
        refused(api.post("/v1/games", {}), "rate_limited")
        api.advance(60)
        api.create()
        active, idle = api.guest(), api.guest()
        for _ in range(2):
            api.advance(6 * DAY)
            ok(api.get("/v1/players/me", active["token"]))
        refused(api.get("/v1/players/me", idle["token"]), "unauthorized")


def test_a_repeat_does_not_advance_again_even_after_a_year(service):
    now = service.advance(YEAR, key="year")
    again = service.post("/v1/test/clock", {"advance_seconds": YEAR}, service.key, "year")
    assert again.headers["Idempotent-Replayed"] == "true"
    assert seconds_of(ok(again)["now"]) == about(now)
    other = service.post("/v1/test/clock", {"advance_seconds": 1}, service.key, "year")
    refused(other, "idempotency_key_reused")


def test_advances_that_race_add_up(service):
    table = service.create(seats=2, clock={"seconds": 100, "max_timeouts": 10})
    before = service.advance(0)
    race(8, lambda number: service.advance(110, key=f"racer {number // 2}"))
    assert service.advance(0) - before == about(440)
    assert times_of(table, "timed_out") == about([100, 200, 300, 400])


def test_the_clock_only_goes_forward_and_only_so_far():
    with steered() as api:
        for seconds in (-1, YEAR + 1, "1", None):
            reply = api.post("/v1/test/clock", {"advance_seconds": seconds}, api.key)
            refused(reply, "invalid_request")
        for _ in range(MOST_YEARS):
            api.advance(YEAR)
        reply = api.post("/v1/test/clock", {"advance_seconds": 1}, api.key)
        assert "100 years" in refused(reply, "invalid_request")["detail"]
        assert api.create(api.key).roll()
