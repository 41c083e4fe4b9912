import os
import signal
from contextlib import contextmanager

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from ludo.telemetry import metrics
from tests.support.client import new_app, ok, refused
from tests.support.redis_server import free_port
from tests.support.stream import Stream
from tests.support.waiting import wait_until


def samples(api):
    reply = api.get("/metrics", getattr(api, "metrics_token", None))
    assert reply.status_code == 200
    return [s for family in text_string_to_metric_families(reply.text) for s in family.samples]


def total(api, name, **labels):
    return sum(
        s.value for s in samples(api) if s.name == name and labels.items() <= s.labels.items()
    )


def workers_of(api):
    def both():
        workers = api.service.processes()[1:]
        return len(workers) == 2 and workers

    return wait_until(both, timeout=60, what="two workers")


@contextmanager
def paused(worker):
    """So that the other worker takes every connection."""
    worker.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: worker.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        worker.send_signal(signal.SIGCONT)


def test_workers_add_up_and_a_killed_one_keeps_its_counts_but_not_its_streams(two_workers):
    api, route = two_workers, {"method": "GET", "route": "/v1/rulesets"}
    table, (one, other) = api.create(), workers_of(api)
    streams = []
    for resting, times in ((other, 2), (one, 1)):
        with paused(resting):
            for _ in range(times):
                ok(api.get("/v1/rulesets"))
                streams.append(Stream(api, table.id))
    assert total(api, "ludo_streams") == 3

    one.kill()
    wait_until(lambda: not one.is_running(), what="the master to bury the worker")
    assert total(api, "ludo_streams") == 1
    wait_until(lambda: f'"message":"Worker (pid:{one.pid})' in api.service.output())
    assert total(api, "ludo_requests_total", status="200", **route) == 3
    assert total(api, "ludo_request_duration_seconds_count", **route) == 3
    assert total(api, "ludo_request_duration_seconds_sum", **route) > 0
    for stream in streams:
        stream.response.close()
    wait_until(lambda: total(api, "ludo_streams") == 0, timeout=30)


def test_each_timer_that_fires_is_measured_once(two_workers):
    api, name = two_workers, "ludo_timer_lateness_seconds"
    before, seconds_before = total(api, f"{name}_count"), total(api, f"{name}_sum")
    table = api.create(seats=2, clock={"seconds": 1, "max_timeouts": 1})
    wait_until(lambda: table.fetch()["status"] != "active", timeout=30)
    wait_until(lambda: total(api, f"{name}_count") == before + 1)
    assert total(api, f"{name}_bucket", le="60.0") == before + 1
    assert 0 <= total(api, f"{name}_sum") - seconds_before <= 60


def test_the_backlog_is_what_no_receiver_has_taken(two_workers, private_redis):
    api, key = two_workers, new_app(private_redis.url)[1]
    webhook = ok(api.post("/v1/webhooks", {"url": f"http://127.0.0.1:{free_port()}"}, key), 201)
    failed = total(api, "ludo_webhook_attempts_total", outcome="failed")
    events = api.create(key).game["version"]
    assert total(api, "ludo_webhook_backlog") == events
    wait_until(lambda: total(api, "ludo_webhook_attempts_total", outcome="failed") > failed)
    assert total(api, "ludo_webhook_backlog") == events
    api.request("DELETE", f"/v1/webhooks/{webhook['id']}", key)
    assert total(api, "ludo_webhook_backlog") == 0


def test_callers_cannot_add_series(api):
    def call(n):
        api.get(f"/nowhere/{n}")
        api.get(f"/v1/games/game_{n}", x=n)
        api.http.request(f"BREW{n}", "/healthz")
        return {(s.name, *s.labels.items()) for s in samples(api)}

    for outcome in ("delivered", "failed"):  # or another service's loops might add one meanwhile
        metrics.webhook_attempts.labels(outcome)
    call(0)
    assert call(1) == call(2)


def test_with_redis_down_the_rest_is_still_told(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    assert total(api, "ludo_redis_up") == 1
    own_redis.kill()
    told = {sample.name: sample.value for sample in samples(api)}
    assert told["ludo_redis_up"] == 0
    assert "ludo_requests_total" in told
    assert "ludo_webhook_backlog" not in told


@pytest.mark.parametrize("header", [None, b"Bearer wrong", b"Bearer \xe9", b"Basic abc"])
def test_the_token_is_demanded_if_one_is_set(two_workers, header):
    headers = {"Authorization": header} if header else {}
    refused(two_workers.get("/metrics", headers=headers), "unauthorized")


def test_a_dead_worker_whose_pid_went_to_another_user_is_forgotten(
    tmp_path, monkeypatch, intercept
):
    def not_permitted(*_):
        raise PermissionError

    (left := tmp_path / "gauge_livesum_7.db").touch()
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    intercept(os, "kill", not_permitted)
    assert b"ludo_redis_up 1" in metrics.exposition(metrics.RedisFigures(0, []))
    assert not left.exists()


def test_games_are_counted_once_as_they_begin_and_end(two_workers):
    def counts():
        events = ("started", "finished", "aborted")
        return [total(two_workers, "ludo_games_total", event=event) for event in events]

    before, (won, aborted) = counts(), (two_workers.create(seats=2) for _ in range(2))
    two_workers.create(seats=[{}, {"kind": "open"}])
    for _ in range(2):
        won.act("resign", won.tokens["red"], key="once")
        aborted.act("abort", aborted.host, key="once")
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [2, 1, 1]


def test_each_primarys_memory_is_shown_against_its_limit(without_loops, own_redis):
    api = without_loops(own_redis)
    own_redis.client.config_set("maxmemory", 2**30)
    shown = [s for s in samples(api) if s.name.startswith("ludo_redis_memory_")]
    used, limits = shown[: len(shown) // 2], shown[len(shown) // 2 :]
    assert {(s.name, s.value) for s in limits} == {("ludo_redis_memory_limit_bytes", 2**30)}
    assert all(500_000 < s.value < 2**26 for s in used)
    assert [s.labels for s in used] == [{"primary": str(n)} for n in range(len(used))]
