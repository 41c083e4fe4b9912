from tests.support.client import ok, refused

URL = "http://127.0.0.1:1/never"  # these apps have no games, so nothing is sent


def test_a_webhook_is_listed_got_and_deleted_and_its_secret_shown_once(customer):
    made = [customer.subscribe(URL), customer.subscribe(URL, event_types=["moved", "moved"])]
    assert len({webhook.pop("secret") for webhook in made}) == 2
    assert (made[1]["event_types"], made[1]["status"]) == (["moved"], "enabled")
    first = customer.get(limit=1)
    listed = first["items"] + customer.get(cursor=first["next_cursor"])["items"]
    assert listed == sorted(made, key=lambda w: (w["created_at"], w["id"]), reverse=True)
    assert customer.get(f"/{made[0]['id']}") == made[0]
    assert customer.get(f"/{made[0]['id']}/deliveries") == {"items": []}
    assert customer.delete(made[0]).status_code == 204
    refused(customer.delete(made[0]), "not_found")
    assert customer.get() == {"items": made[1:]}


def test_a_repeated_create_makes_one(customer):
    def create(url):
        return customer.api.post("/v1/webhooks", {"url": url}, customer.key, "once")

    first, again = create(URL), create(URL)
    assert ok(again, 201) == ok(first, 201)
    assert again.headers["Idempotent-Replayed"] == "true"
    refused(create(f"{URL}2"), "idempotency_key_reused")
    assert len(customer.get()["items"]) == 1


def test_the_cap_holds_until_one_is_deleted(customer):
    made = [customer.subscribe(URL) for _ in range(10)]
    problem = refused(
        customer.api.post("/v1/webhooks", {"url": URL}, customer.key), "invalid_request"
    )
    assert "10 webhooks" in problem["errors"][0]["detail"]
    customer.delete(made[0])
    customer.subscribe(URL)


def test_a_bad_field_is_named(customer):
    for body, pointer in [
        ({"url": "http://127.0.0.2/"}, "#/url"),
        ({"url": URL, "event_types": []}, "#/event_types"),
        ({"url": URL, "event_types": ["roled"]}, "#/event_types/0"),
    ]:
        problem = refused(customer.api.post("/v1/webhooks", body, customer.key), "invalid_request")
        assert [error["pointer"] for error in problem["errors"]] == [pointer]


def test_another_app_finds_nothing(customer, new_customer):
    webhook, other = customer.subscribe(URL), new_customer()
    assert other.get() == {"items": []}
    for suffix in ("", "/deliveries"):
        refused(other.api.get(f"/v1/webhooks/{webhook['id']}{suffix}", other.key), "not_found")
    refused(other.delete(webhook), "not_found")
    assert len(customer.get()["items"]) == 1
