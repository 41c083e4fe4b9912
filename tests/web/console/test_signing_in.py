"""The console's key: where it is kept, and what happens when it is wrong or revoked."""

from contextlib import closing

from playwright.sync_api import expect

from ludo.apps import usecases as apps
from ludo.settings import Settings
from ludo.store.services import Services
from tests.support.client import ok
from tests.web.console.staff import Staff


def stored(staff, area):
    return staff.page.evaluate(f"JSON.stringify({{...{area}}})")


def test_the_key_is_kept_for_one_tab_until_the_sign_out(visit, live, key):
    staff = visit(kind=Staff).open("settings")
    urls = []
    staff.page.on("request", lambda request: urls.append(request.url))
    staff.enter("App key", f' "Bearer {key[:20]}\n{key[20:]}"\n')
    staff.sees("h1", "Settings")
    staff.sees("#app-name", ok(live.get("/v1/app", key))["name"])
    staff.page.reload()
    staff.sees("h1", "Settings")
    staff.follow("Players")
    staff.enter("Player id", key)
    staff.sees_problem("That is the app")
    assert key in stored(staff, "sessionStorage")
    assert stored(staff, "localStorage") == "{}"
    assert staff.context.cookies() == []
    assert key not in " ".join([*urls, staff.page.url, staff.page.content()])

    first = staff.page
    staff.new_tab().open("settings").sees("h1", "Ludo console")
    staff.page = first
    staff.click("Sign out")
    staff.sees("h1", "Ludo console")
    assert key not in stored(staff, "sessionStorage")
    staff.page.go_back()
    expect(staff.page.get_by_label("App key")).to_have_value("")
    staff.sees_no("#menu")


def test_what_is_not_the_key_is_named(visit, live, key):
    player = live.sign_in(key, external_id="asha")
    staff = visit(kind=Staff).open()
    staff.expects_failed_requests = True
    for text, cause in [
        (" ", "Paste your app"),
        (player["token"], "That is a player token, not an app key."),
        (player["app_id"], "public id, not an app key."),
        ("hunter2", "That is not an app key."),
        (f"{key[:12]}…", "characters that no key has"),
        (key[:-1], "The service does not know this key."),
    ]:
        staff.enter("App key", text)
        staff.sees_problem(cause)
    assert stored(staff, "sessionStorage") == "{}"


def test_a_revoked_key_leads_to_the_sign_in_and_a_new_one_leads_back(
    console, live, key, redis_server
):
    app_id = ok(live.get("/v1/app", key))["id"]
    staff = console("settings")
    staff.expects_failed_requests = True
    staff.page.get_by_label("Allow guests").check()
    with closing(Services(Settings(redis_url=redis_server.url))) as services:
        apps.revoke(services, app_id)
        staff.press("Save the settings")
        staff.sees_problem("It has been revoked or replaced.")
        assert key not in stored(staff, "sessionStorage")
        staff.enter("App key", key)
        staff.sees_problem("does not know this key")
        staff.enter("App key", apps.rotate(services, app_id))
    expect(staff.page.get_by_label("Allow guests")).not_to_be_checked()


def test_it_works_under_a_prefix(visit, key):
    staff = visit(kind=Staff)
    root, staff.url = staff.url, f"{staff.url}/ludo"
    staff.page.route(
        "**/ludo/**", lambda route: route.continue_(url=route.request.url.replace(staff.url, root))
    )
    staff.open("queues").enter("App key", key)
    staff.sees("main", "This app has no queues.")


def test_a_closing_slash_is_dropped_and_the_policy_is_the_pages(console, live):
    staff = console()
    staff.page.goto(f"{staff.url}/console/#/ladders")
    staff.sees("h1", "Ladders")
    assert live.http.get("/console/").headers["Location"] == "../console"  # so a prefix stays
    page, own = (live.http.get(path).headers for path in ("/", "/console"))
    assert own["Content-Security-Policy"] == page["Content-Security-Policy"]
