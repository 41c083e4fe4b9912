"""Real processes, where delivery runs on gevent's sockets."""

import ssl

from standardwebhooks import Webhook

from tests.support.client import Api
from tests.support.receiver import Drip
from tests.support.service import Service
from tests.support.tools import need, run
from tests.support.waiting import wait_until
from tests.webhooks.helpers import Customer


def serving(redis, **variables):
    return Service("--redis-url", redis.url, env={"LUDO_WEBHOOK_ALLOW": "127.0.0.1"} | variables)


def test_every_event_arrives_despite_a_killed_worker_and_early_failures(own_redis, receiver):
    target = receiver(lambda sent: Drip() if sent.item["seq"] == 3 else 500)
    with serving(own_redis) as doomed:
        customer = Customer(Api(doomed.url), own_redis.url)
        secret = customer.subscribe(target.url)["secret"]
        for _ in range(3):
            customer.play(4)
        expected = customer.feed()
        wait_until(lambda: any(sent.item["seq"] == 3 for sent in target.seen[:]))
    target.answer = lambda sent: 500 if sent.attempt == 1 else 200
    with serving(own_redis):
        assert target.items(len(expected)) == expected
    assert target.dropped
    for sent in target.seen:
        Webhook(secret).verify(sent.body, sent.headers)
    assert len({(sent.id, sent.body) for sent in target.seen}) == len(expected)


def certified(directory, name, address):
    key, certificate = directory / f"{name}.key", directory / f"{name}.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ("-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}")
    run(*command.split(), *names, "-keyout", str(key), "-out", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate.read_text()


def test_https_is_verified_and_has_the_time_limit(own_redis, receiver, tmp_path):
    need("openssl")
    good, good_pem = certified(tmp_path, "good", "127.0.0.1")
    misnamed, misnamed_pem = certified(tmp_path, "misnamed", "127.0.0.2")
    unknown, _ = certified(tmp_path, "unknown", "127.0.0.1")
    (trusted := tmp_path / "trusted.pem").write_text(good_pem + misnamed_pem)
    healthy, slow = receiver(tls=good), receiver(lambda _: Drip(), tls=good)
    impostors = [receiver(tls=misnamed), receiver(tls=unknown)]

    with serving(
        own_redis, SSL_CERT_FILE=str(trusted), LUDO_WEBHOOK_TIMEOUT_SECONDS="2"
    ) as service:
        customer = Customer(Api(service.url), own_redis.url)
        webhooks = [customer.subscribe(target.url) for target in (healthy, slow, *impostors)]
        assert healthy.items(customer.play(2).game["version"]) == customer.feed()
        errors = [customer.attempts(webhook)[-1]["error"] for webhook in webhooks[1:]]
        wait_until(lambda: slow.dropped, what="the worker to hang up")
    assert errors[0] == "No reply within 2 seconds."
    assert [error.split(":")[0] for error in errors[1:]] == ["The certificate was refused"] * 2
    assert [impostor.seen for impostor in impostors] == [[], []]
