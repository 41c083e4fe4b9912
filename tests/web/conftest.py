import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.tools import need

pytest.register_assert_rewrite("tests.web.visitor")

from tests.web.visitor import HOST, Visitor  # noqa: E402

expect.set_options(timeout=20_000)


# Playwright runs an event loop in this thread, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    # The shell comes first, since it opens a page with half the CPU.
    program = need("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def live(two_services):
    return two_services[0]


@pytest.fixture
def visit(browser, live):
    """Makes visitors. An error in any of their consoles fails the test."""
    visitors = []

    def make(url=None, kind=Visitor, **options):
        context = browser.new_context(**{"reduced_motion": "reduce"} | options)
        visitors.append(kind(context, url or str(live.http.base_url).rstrip("/")))
        return visitors[-1]

    yield make
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert errors == []
