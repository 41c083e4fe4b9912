from tests.cli.helpers import ludo, refusal
from tests.support.checkup import user_url
from tests.support.client import Api
from tests.support.redis_server import RedisServer
from tests.support.service import Service


def test_the_doctor_and_the_start_agree(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "yes", "--maxmemory", "1gb") as redis:
        well = ludo("doctor", LUDO_REDIS_URL=user_url(redis))
        assert (well.returncode, well.stdout) == (0, f"All is well with 127.0.0.1:{redis.port}.\n")
        warned = ludo("doctor", "--redis-url", url := user_url(redis, "-info"))
        warning, verdict = warned.stdout.splitlines()
        assert (warned.returncode, verdict[:20]) == (0, "The service can work")
        with Service("--redis-url", url) as service:
            assert warning in service.output()
            assert Api(service.url).create().roll()
        failed = ludo("doctor", "--redis-url", user_url(redis, "+info", "-hset"))
        assert (failed.returncode, failed.stdout) == (1, refusal("--redis-url", url) + "\n")


def test_a_platforms_variables_draw_warnings_and_change_nothing(own_redis):
    env = {"REDIS_URL": own_redis.url, "PORT": "1", "LUDO_PORT": "tcp://10.0.0.7:80"}
    with Service(env=env) as service:
        Api(service.url).create()
        assert "REDIS_URL is set but NOT USED" in service.output()
    assert own_redis.client.keys() == []
    assert (
        "PORT is set but not used, and the service listens on 8000" in ludo("doctor", **env).stdout
    )
