"""/docs, tried as a new user would."""

import json

import pytest
from playwright.sync_api import expect

from tests.contract.reading import OPERATIONS
from tests.support.client import new_app
from tests.support.receiver import Receiver
from tests.support.service import Service


class Reference:
    def __init__(self, page, url):
        self.page = page
        page.goto(f"{url}/docs")
        page.locator(".opblock").first.wait_for()
        page.locator(".models-control").click()  # closed, the page is drawn quicker

    def shown(self):
        ids = self.page.locator(".opblock").evaluate_all("all => all.map(block => block.id)")
        return [block_id.rpartition("-")[2] for block_id in ids]

    def authorize(self, token):
        self.page.get_by_role("button", name="Authorize", exact=True).click()
        self.page.locator(".modal-ux input").fill(token)
        self.page.get_by_role("button", name="Apply credentials").click()
        self.page.locator(".modal-ux .btn-done").click()

    def execute(self, name, body=None):
        """The status and the text that the page shows."""
        block = self.page.locator(f".opblock[id$='-{name}']")
        block.locator(".opblock-summary-control").dispatch_event("click")
        if body:
            block.locator("textarea").fill(json.dumps(body))
            self.page.wait_for_function(
                "([id, text]) => document.querySelector(`[id$='-${id}'] textarea`).value === text",
                arg=[name, json.dumps(body)],
            )
        block.locator(".responses-table").wait_for()
        block.locator(".execute").dispatch_event("click")
        reply = block.locator(".live-responses-table tbody")
        status = reply.locator(".response-col_status").inner_text()
        text = reply.locator("pre").first.text_content()
        block.locator(".btn-clear").dispatch_event("click")
        block.locator(".opblock-summary-control").dispatch_event("click")
        return status, text


@pytest.fixture(scope="module")
def service():
    with Service(env={"LUDO_WEBHOOK_ALLOW": "127.0.0.1"}) as service:
        yield service


@pytest.fixture
def reference(browser, service):
    with browser.new_context() as context:
        yield Reference(context.new_page(), service.url)


def test_every_example_works_in_the_order_shown(reference, service):
    reference.authorize(new_app(service.embedded_redis_url)[1])
    names, replies = reference.shown(), {}
    assert len(names) == len(OPERATIONS)
    with Receiver() as receiver:
        for name in names:
            # The one example that is changed, so that nothing leaves this machine.
            body = {"url": receiver.url} if name == "createWebhook" else None
            replies[name] = reference.execute(name, body)
            assert not body or receiver.url in replies[name][1]
    for name in ("advanceServiceClock", "addServiceFaults"):  # which only a test service has
        status, text = replies.pop(name)
        assert (status[:3], "--ephemeral" in text) == ("404", True)
    assert {name: reply for name, reply in replies.items() if reply[0][0] != "2"} == {}
    assert json.loads(replies["testWebhook"][1])["succeeded"]
    assert replies["streamGame"][1].startswith("id: ")
    assert "stopped listening after 3 seconds" in replies["streamGame"][1]


def test_a_reader_with_no_app_plays_with_a_seat_token_and_goes_back(reference):
    assert reference.execute("move")[0] == "200"
    expect(reference.page.get_by_role("status")).to_contain_text("It made red's roll")
    created = json.loads(reference.execute("createGame")[1])
    reference.authorize(created["seat_tokens"]["red"])
    rolls = [json.loads(reference.execute("roll")[1]) for _ in range(2)]
    assert [(roll["game"]["id"], roll["events"][0]["die"]) for roll in rolls] == [
        (created["game"]["id"], die) for die in (6, 3)
    ]
    assert reference.execute("abortGame")[0] == "200"  # which no seat's token may do
    assert reference.execute("createGame")[0] == "201"
    expect(reference.page.get_by_role("status")).to_contain_text("token was left out")
    reference.page.get_by_role("link", name="Play Ludo").click()
    expect(reference.page).to_have_title("Ludo")
