"""/docs works with no network."""

import re

import pytest

OWN_PATH = re.compile(r"\w[\w./-]*")  # relative, and so with no scheme or host


@pytest.fixture
def page(live_api):
    return live_api.get("/docs")


def test_it_is_the_page_itself(page):
    assert page.status_code == 200
    assert page.headers["Content-Type"].startswith("text/html")


def test_all_that_it_loads_is_served_here(page, live_api):
    served = {}
    for address in [*re.findall(r'<(?:link|script)[^>]*="([^"]*)">', page.text), "openapi.json"]:
        assert OWN_PATH.fullmatch(address)
        asset = live_api.get(str(page.url.join(address)))
        assert asset.status_code == 200, address
        served[asset.headers["Content-Type"].split(";")[0]] = asset.text
    assert served.keys() >= {"text/css", "text/javascript", "application/json"}
    assert not re.search(r"""@import|url\((?!["']?data:)""", served["text/css"])


def test_it_does_not_send_the_spec_to_an_online_validator(live_api):
    assert "validatorUrl: null" in live_api.get("/docs/static/main.js").text
