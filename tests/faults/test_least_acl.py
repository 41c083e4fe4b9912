import pytest

from tests.faults import checker
from tests.faults.run import Run
from tests.support.checkup import user_url
from tests.support.redis_groups import Cluster, ask
from tests.support.redis_server import RedisServer

# Those that do without the answer.
MAY_BE_DENIED = {"config|get", "client|setinfo"}


@pytest.mark.parametrize(
    ("kind", "more"), [(RedisServer, []), (Cluster, ["+cluster|slots", "+asking"])]
)
def test_the_documented_acl_serves_play_clocks_ratings_streams_and_webhooks(tmp_path, kind, more):
    with kind(tmp_path) as redis:
        with Run([user_url(redis, *more)], 1) as run:
            run.until(lambda: redis.client.keys("*:results:*"), "a result")
            assert checker.violations(run.finish()) == {}
        for server in getattr(redis, "servers", [redis]):
            log = ask(server, "ACL", "LOG")
            assert {entry[b"object"].decode() for entry in log} <= MAY_BE_DENIED
