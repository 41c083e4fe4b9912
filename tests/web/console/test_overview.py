"""The console's overview, its webhooks, and what it says when the service refuses."""

from playwright.sync_api import expect

from tests.support.client import new_app, ok
from tests.support.receiver import Receiver


def test_it_charts_the_games_and_shows_who_is_waiting(console, live, key, start, rated):
    start("asha", "chen")
    for _ in range(2):
        start("ben", "chen").act("abort", key)
    ok(live.put("/v1/app/queues/duel", {"seat_count": 2}, key))
    live.seek(key, queue="duel", external_id="dara")
    staff = console()
    chart = staff.card("Games by day").get_by_role("img")
    expect(chart).to_have_accessible_name("In 30 days: 4 started, 1 finished, 2 aborted.")
    height_of = "bars => bars.reduce((sum, bar) => sum + bar.getBoundingClientRect().height, 0)"
    started, aborted = (chart.locator(n).evaluate_all(height_of) for n in (".started", ".aborted"))
    assert round(started / aborted, 1) == 2
    staff.sees_rows("Aborted267%", "Resignation133%", card="How games ended")
    staff.sees_rows("duel1", "dara", card="Who is waiting")
    staff.follow("Games in play 1")
    staff.sees_rows("AshaChen")


def test_a_new_app_has_empty_screens_that_say_so(console):
    staff = console()
    for words in ("No game has ended", "Nobody is waiting", "no webhooks"):
        staff.sees("main", words)
    for section in ("Players", "Games", "Queues", "Ladders", "Webhooks"):
        staff.page.get_by_role("navigation").get_by_role("link", name=section).click()
        staff.sees("h1", section)
        staff.sees(".empty", f"no {section.lower()}")
    staff.open("%/x").sees("h1", "No such screen")


def test_a_refusal_is_explained_and_spoils_only_its_own_part(console):
    staff = console("ladders")
    staff.refuse_next("**/v1/app/stats", 503, "unavailable")
    staff.follow("Overview")
    staff.sees("main", "The service is unavailable at the moment.")
    staff.refuse_next("**/v1/queues", 429, "rate_limited")
    staff.press("Try again")
    staff.sees_problem("too many requests. Wait 40 s")
    expect(staff.card("Games by day")).to_be_visible()
    staff.press("Try again")
    staff.sees("main", "Nobody is waiting")


def test_a_webhook_takes_a_sample_and_shows_its_attempts(console, two_workers, private_redis):
    _, key = new_app(private_redis.url)
    with Receiver() as receiver:
        ok(two_workers.post("/v1/webhooks", {"url": receiver.url}, key), 201)
        staff = console("webhooks", key, url=two_workers.service.url)
        staff.sees_rows("Not tried yet")
        staff.follow(receiver.url)
        staff.button("Send a sample").dblclick()
        staff.sees("#notice", "The sample was accepted: HTTP 204")
        staff.sees(".title", "Healthy")
        receiver.answer = lambda _: 500
        staff.press("Send a sample")
        staff.sees("#notice", "The sample failed: HTTP 500")
        staff.sees_rows("FailedHTTP 500", "AcceptedHTTP 204")
        assert len(receiver.seen) == 2
    staff.follow("Overview")
    staff.sees_rows("Failing1 of 2 failed", card="Webhooks")
